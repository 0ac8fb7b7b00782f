from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from edward.errors import Conflict
from edward.store.gate import Gate, WriteLog


def write(gate):
    with gate.passing():
        return "written"


def test_a_writer_waits_until_the_gate_opens():
    gate = Gate()
    with ThreadPoolExecutor() as pool:
        with gate.closed(patience=0):
            writer = pool.submit(write, gate)
            assert wait([writer], timeout=0.1).not_done
        assert writer.result() == "written"


def test_the_log_leaves_out_what_a_minds_copy_will_hold():
    log = WriteLog(uncopied={"a", "b"})
    log.add([("first", {"mind": "a"})])
    log.uncopied.remove("a")
    log.add([("second", {"mind": "a"}), ("third", {"mind": "b"}), ("fourth", {})])
    assert [statement for writes in log.drain() for statement, _ in writes] == ["second", "fourth"]


def test_it_does_not_close_on_a_writer_and_stays_open_when_it_gives_up():
    gate = Gate()
    with gate.passing():
        with pytest.raises(Conflict), gate.closed(patience=0.01):
            pass
        assert write(gate) == "written"


def test_a_closed_gate_stops_the_statements_that_write_and_no_others(brain):
    graph = brain.engine.graph
    with ThreadPoolExecutor() as pool, graph.gate.closed(patience=30):
        assert graph.run("tokens/find", hash="none") == []
        writer = pool.submit(graph.run, "tokens/revoke", name="none")
        assert wait([writer], timeout=0.2).not_done
    assert writer.result()[0]["revoked"] == 0
