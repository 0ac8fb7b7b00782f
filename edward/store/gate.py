"""The gate that every write to Neo4j passes, and that compaction closes while it copies the store."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from edward.errors import Conflict

BUSY = "Edward is too busy with writes to compact now; try again when they are done."


class Gate:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._state: Literal["open", "closing", "latched", "locked"] = "open"
        self._inside = 0
        self._passed_at = time.monotonic()

    @property
    def idle_seconds(self) -> float:
        return 0 if self._inside else time.monotonic() - self._passed_at

    @contextmanager
    def passing(self) -> Iterator[None]:
        with self._changed:
            self._changed.wait_for(lambda: self._state != "locked")
            if self._state == "latched":
                self._state = "open"
            self._inside += 1
        try:
            yield
        finally:
            with self._changed:
                self._inside -= 1
                self._passed_at = time.monotonic()
                if self._state == "closing" and not self._inside:
                    self._state = "locked"
                    self._changed.notify_all()

    @contextmanager
    def closed(self, patience: float, yielding: bool) -> Iterator[None]:
        """Writers wait; or, when `yielding` and until `lock`, the first to come opens it again.

        It closes only at an instant when nobody is inside. To turn writers away sooner could deadlock
        one that is inside with one that waits while it holds a mind.
        """
        try:
            with self._changed:
                self._state = "closing" if self._inside else "locked"
                if not self._changed.wait_for(lambda: self._state == "locked", patience):
                    raise Conflict(BUSY)
                if yielding:
                    self._state = "latched"
                    self._changed.notify_all()
            yield
        finally:
            with self._changed:
                self._state = "open"
                self._changed.notify_all()

    def check(self) -> None:
        """Raises Conflict if a writer has opened it."""
        if self._state == "open":
            raise Conflict(BUSY)

    def lock(self) -> None:
        """From now on writers wait, provided that none has come since it closed."""
        with self._changed:
            self.check()
            self._state = "locked"
