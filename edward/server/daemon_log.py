"""The daemon's log. It says what happened and where in the code, and quotes no user's text or secret."""

import faulthandler
import logging
import sys
import threading
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path

MAX_BYTES = 1_000_000
ACCESS_BYTES = 10_000_000
ACCESS_FILES = 10


def describe_fault(error: BaseException) -> str:
    """Its type and where it was raised, but not its message, which may quote a user's text."""
    return f"{type(error).__name__} from\n{''.join(traceback.format_tb(error.__traceback__))}"


class DiscreetFormatter(logging.Formatter):
    """Drops what Edward did not word itself: the messages of libraries and exceptions quote their input."""

    def format(self, record: logging.LogRecord) -> str:
        ours = record.name.partition(".")[0] == "edward"
        message = record.getMessage() if ours else f"at {record.filename}:{record.lineno}"
        entry = f"{self.formatTime(record)} {record.levelname} {record.name}: {message}\n"
        error, seen = record.exc_info[1] if record.exc_info else None, set()
        while error and id(error) not in seen:
            seen.add(id(error))
            entry += describe_fault(error)
            error = error.__cause__ or error.__context__
        return entry.rstrip()


class _AccessFile(RotatingFileHandler):
    def shouldRollover(self, record: logging.LogRecord) -> bool:
        # The library's own check formats the row twice and asks the file system twice, on every request.
        return self.stream is not None and self.stream.tell() >= self.maxBytes


def log_to(path: Path, also_stderr: bool) -> None:
    """Send all logging, warnings and uncaught exceptions of this process to `path`."""
    path.parent.mkdir(exist_ok=True)
    handlers: list[logging.Handler] = [RotatingFileHandler(path, "a", MAX_BYTES, 1, encoding="utf-8")]
    if also_stderr:
        handlers.append(logging.StreamHandler(sys.stderr))
    for handler in handlers:
        handler.setFormatter(DiscreetFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=handlers, force=True)
    # A handler that fails, as on a full disk, would print the record whole.
    logging.raiseExceptions = False
    logging.captureWarnings(True)
    log = logging.getLogger("edward")
    log.setLevel(logging.INFO)
    access = logging.getLogger("edward.access")
    access.propagate = False
    access.addHandler(_AccessFile(path.with_name("access.log"), "a", ACCESS_BYTES, ACCESS_FILES - 1, "utf-8"))
    threading.excepthook = lambda failure: log.error("A thread has died", exc_info=failure.exc_value)
    faulthandler.enable(path.with_name("crash.log").open("a"))
