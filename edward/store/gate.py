"""The gate that every write to Neo4j passes. Compaction records what passes, and closes it to swap."""

import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal

from edward.errors import Conflict

# How long a writer stands back for a gate that is closing. It must not be for ever: it may hold a mind that
# a writer inside is waiting for.
YIELD_SECONDS = 0.5
THROTTLE_SECONDS = 1.0

Write = tuple[str, dict[str, Any]]
"""A statement's name, and its parameters."""


class GateBusy(Conflict):
    def __init__(self) -> None:
        super().__init__("Edward is too busy to compact now; try again when its exports and writes are done.")


class WriteLog:
    """Committed transactions in order, kept to be played again on a copy of the store."""

    def __init__(self, uncopied: Iterable[str]) -> None:
        self.uncopied = set(uncopied)
        """The uids of the minds whose copy will hold their writes so far."""
        self.is_complete = True
        """False once a commit's outcome was lost."""
        self._changed = threading.Condition()
        self._transactions = deque[Sequence[Write]]()
        self._throttling = False
        self._taken = self._owed = 0

    def __len__(self) -> int:
        return len(self._transactions)

    def add(self, writes: Sequence[Write]) -> None:
        with self._changed:
            self._transactions.append(
                [write for write in writes if write[1].get("mind") not in self.uncopied]
            )
            if self._throttling:
                # Two are played again for each that is added, so the copy catches up with any load.
                self._owed = owed = max(self._owed, self._taken) + 2
                self._changed.wait_for(lambda: self._taken >= owed or not self._throttling, THROTTLE_SECONDS)

    def drain(self) -> Iterator[Sequence[Write]]:
        """Writers are slowed until it is empty."""
        self._throttling, self._owed = True, self._taken
        try:
            while self._transactions:
                with self._changed:
                    writes = self._transactions.popleft()
                    self._taken += 1
                    self._changed.notify_all()
                yield writes
        finally:
            with self._changed:
                self._throttling = False
                self._changed.notify_all()


class Gate:
    def __init__(self) -> None:
        self.log: WriteLog | None = None
        self._changed = threading.Condition()
        self._state: Literal["open", "closing", "closed"] = "open"
        self._inside = 0
        self._passed_at = time.monotonic()

    @property
    def idle_seconds(self) -> float:
        return 0 if self._inside else time.monotonic() - self._passed_at

    @contextmanager
    def passing(self) -> Iterator[None]:
        with self._changed:
            if self._state != "open":
                self._changed.wait_for(lambda: self._state == "open", YIELD_SECONDS)
                self._changed.wait_for(lambda: self._state != "closed")
            self._inside += 1
        try:
            yield
        finally:
            with self._changed:
                self._inside -= 1
                self._passed_at = time.monotonic()
                if self._state == "closing" and not self._inside:
                    self._state = "closed"
                    self._changed.notify_all()

    @contextmanager
    def closed(self, patience: float) -> Iterator[None]:
        """Writers wait. It closes at an instant when nobody is inside, or raises GateBusy."""
        try:
            with self._changed:
                self._state = "closing" if self._inside else "closed"
                if not self._changed.wait_for(lambda: self._state == "closed", patience):
                    raise GateBusy
            yield
        finally:
            with self._changed:
                self._state = "open"
                self._changed.notify_all()
