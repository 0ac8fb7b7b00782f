"""A mind's three locks. They are taken in this order, and only within `engine/`.

writing    one writer of lines at a time; held while it waits for Neo4j
learning   one writer of the graph at a time; held while it waits for Neo4j
state      the mind in memory: readers share it, and a writer holds it alone while it alters something
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

WRITING, LEARNING, STATE = range(3)


class LockOrderError(AssertionError):
    pass


class Busy(Exception):
    """Another thread has the lock, and this one would not wait."""


class _Held(threading.local):
    def __init__(self) -> None:
        self.locks: list[tuple[MindLocks, int]] = []


_held = _Held()


def holds_a_lock() -> bool:
    """Whether this thread holds a lock of any mind. No model may run while it does."""
    return bool(_held.locks)


class MindLocks:
    """A thread may take again a lock that it holds, and may read while it alters."""

    def __init__(self) -> None:
        self._exclusive = (threading.RLock(), threading.RLock())
        self._changed = threading.Condition(threading.Lock())
        self._readers = 0
        self._writers_waiting = 0
        self._altering: int | None = None  # the thread
        self.alterations = 0  # how many have ended

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._in_order(WRITING), self._exclusive[WRITING]:
            yield

    @contextmanager
    def learning(self, wait: bool = True) -> Iterator[None]:
        with self._in_order(LEARNING):
            if not self._exclusive[LEARNING].acquire(wait):
                raise Busy
            try:
                yield
            finally:
                self._exclusive[LEARNING].release()

    @contextmanager
    def reading(self) -> Iterator[None]:
        if (self, STATE) in _held.locks:
            yield
            return
        with self._in_order(STATE):
            with self._changed:
                # New readers wait behind a writer, or steady reading would shut it out.
                while self._altering or self._writers_waiting:
                    self._changed.wait()
                self._readers += 1
            try:
                yield
            finally:
                with self._changed:
                    self._readers -= 1
                    if self._writers_waiting and not self._readers:
                        self._changed.notify_all()

    @contextmanager
    def altering(self) -> Iterator[None]:
        if self._altering == threading.get_ident():
            yield
            return
        if (self, STATE) in _held.locks:
            raise LockOrderError("A thread that reads a mind cannot begin to alter it.")
        with self._in_order(STATE):
            with self._changed:
                self._writers_waiting += 1
                while self._altering or self._readers:
                    self._changed.wait()
                self._writers_waiting -= 1
                self._altering = threading.get_ident()
            try:
                yield
            finally:
                with self._changed:
                    self._altering = None
                    self.alterations += 1
                    self._changed.notify_all()

    @contextmanager
    def _in_order(self, rank: int) -> Iterator[None]:
        held = _held.locks
        if held and (self, rank) not in held and any(owner is self and other > rank for owner, other in held):
            raise LockOrderError("A mind's locks must be taken in the order writing, learning, state.")
        held.append((self, rank))
        try:
            yield
        finally:
            held.remove((self, rank))
