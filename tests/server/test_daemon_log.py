import logging

from edward.server.daemon_log import DiscreetFormatter


def entry(logger, message, error=None):
    failure = (type(error), error, error.__traceback__) if error else None
    return DiscreetFormatter().format(logging.LogRecord(logger, 40, "driver.py", 7, message, (), failure))


def test_an_exception_is_logged_with_its_place_but_not_its_words():
    private = "my diary"
    try:
        try:
            int(private)
        except ValueError as cause:
            raise KeyError(private) from cause
    except KeyError as error:
        logged = entry("edward.engine", "Learning failed", error)
    assert private not in logged
    assert all(part in logged for part in ("Learning failed", "KeyError", "ValueError", "test_daemon_log.py"))


def test_a_librarys_message_is_reduced_to_its_place():
    assert entry("neo4j.pool", "could not store 'my diary'").endswith("ERROR neo4j.pool: at driver.py:7")
