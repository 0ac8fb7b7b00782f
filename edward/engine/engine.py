"""The ways to read and to change a mind. No lock is taken outside this package.

Run no model inside `read`, `write` or `append`, and call no server inside `read`.
"""

import math
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import TypeVar

from edward.config import Settings
from edward.engine.change import Change
from edward.engine.jobs import Failures
from edward.engine.learner import WORTH_WAITING_FOR, Learner
from edward.engine.mind import Mind
from edward.engine.minds import Minds
from edward.engine.view import View
from edward.errors import NotFound, Unavailable
from edward.importers.identity import content_key
from edward.ingest.pipeline import Ingest, prepare
from edward.ingest.snapshot import snapshot
from edward.model import Erasure, Head, Line
from edward.requests.base import Read, time_from
from edward.runtime.addresses import Addresses
from edward.runtime.neo4j import require_free_disk
from edward.store.graph import Graph, Interrupted, Runner, Transaction
from edward.store.mind_store import MindStore
from edward.store.minds import Catalogue
from edward.store.schema import migrate
from edward.store.working import WorkingMemory

T = TypeVar("T")
# The most that one transaction deletes or rewrites. Neo4j holds the old text in its heap until the commit.
BATCH_LINES = 2000
BATCH_CHARS = 3_000_000
PAUSE_SECONDS = 1.0
ERASED = "erased"  # a file in the store's folder, there from a delete until a compaction


class Outdated(Exception):
    """Raised within a write when the mind has changed since it was read. The caller reads it again."""


class Engine:
    def __init__(self, settings: Settings, addresses: Addresses, clock: Callable[[], float]) -> None:
        self.settings, self.addresses, self.clock = settings, addresses, clock
        self.graph = Graph(addresses)
        self.catalogue = Catalogue(self.graph)
        self.working = WorkingMemory(addresses)
        self.minds = Minds(self.graph, self.working, settings, clock)
        self.learner = Learner(self.graph, self.minds, settings, clock, self.check_disk)
        self.closing = threading.Event()
        self._requested_at = -math.inf
        self._requests: list[None] = []  # one for each that is under way; a list needs no lock
        self.failures = Failures()
        self.on_erasure: Callable[[Erasure], None] = lambda _: None

    def start(self) -> None:
        self.working.ping()
        migrate(self.graph)
        self.learner.start()

    def close(self) -> None:
        self.learner.close()
        self.graph.close()
        self.working.close()

    def now(self) -> datetime:
        return time_from(datetime.fromtimestamp(self.clock()).astimezone().isoformat())

    def store(self, uid: str, runner: Runner | None = None) -> MindStore:
        return self.minds.store(uid, runner)

    @contextmanager
    def read(
        self, request: Read | str, *, learned: bool = False, after: View | None = None
    ) -> Iterator[View]:
        """A request's mind within its scope, or all of a named one, held still. Readers share it.

        With `learned` the graph is up to date too, unless much is pending, as during an import.
        `after` is a view that the same request had, which spares asking again what other daemons wrote.
        """
        name, scope = (request, None) if isinstance(request, str) else (request.mind, request)
        if learned:
            self.learn(name)
        mind = after._mind if after else self.minds.get(name)
        while True:
            with mind.locks.reading():
                if not mind.retired:
                    yield self._view(mind, scope)
                    return
            mind = self.minds.get(name)

    def write(
        self, name: str, work: Callable[[Change], T], *, create: bool = False, rebuilding: bool = False
    ) -> T:
        """Runs `work` as the mind's one writer, in one transaction that raises its revision.

        After a deadlock or a lost connection `work` runs again, on the mind as it then is.
        """
        self.check_disk()
        return self.graph.retry(partial(self._write, name, work, create, rebuilding))

    def append(self, seen: View, choose: Callable[[View], Sequence[Line]]) -> Head:
        """Stores the new lines that `choose` gives, without waiting for the learner. It creates the mind."""
        self.check_disk()
        name, mind = seen.head.name, seen._mind
        try:
            return self._append(mind if mind.exists else self.minds.get_or_create(name), choose)
        except Interrupted:
            return self.graph.retry(lambda: self._append(self.minds.get_or_create(name), choose))

    def erase(self, name: str, lines: Sequence[Line], *, remember: bool = True) -> int:
        """Deletes and unlearns those of `lines` that are still there, and returns how many there were.

        Unless `remember` is false, their ids leave a hash that keeps an import from bringing them back.
        """
        erased = sum(self.write(name, partial(_erase, batch, remember)) for batch in batches(lines))
        # Until the graph has caught up, it may hold their words.
        self.learner.empty(self.minds.get(name))
        self.learn(name)
        return erased

    def learn(self, name: str, most: float = WORTH_WAITING_FOR) -> None:
        """Learns what is pending now, unless that is more than `most` lines."""
        mind = self.minds.get(name)
        # On a full disk the graph is shown as it is, with the number pending.
        with suppress(Unavailable):
            self.learner.finish(mind, most)

    @contextmanager
    def hold(self, name: str, *, learning: bool = True) -> Iterator[tuple[View, Transaction]]:
        """Keeps every daemon's writers, and with `learning` its learner, from a mind during one transaction.

        Readers go on. Use it within `graph.retry`.
        """
        mind = self._existing(name)
        with ExitStack() as held:
            held.enter_context(mind.locks.writing())
            if learning:
                held.enter_context(mind.locks.learning())
            transaction = held.enter_context(self.graph.transaction())
            self._lock_in_store(mind, self.store(mind.uid, transaction), learning)
            yield self._view(mind, None, transaction), transaction

    @contextmanager
    def hold_graph(self, view: View) -> Iterator[None]:
        """Keeps every daemon's learner from a mind."""
        with view._mind.locks.learning(), self.graph.transaction() as transaction:
            self.store(view.head.uid, transaction).learning.lock()
            yield

    def release(self, view: View, revision: int, *, deleted: bool) -> None:
        """Lets go of a mind that has lost its name, and tells other daemons."""
        self.minds.retire(view._mind)
        if deleted:
            self.working.retire(replace(view.head, revision=revision))
        else:
            self.working.publish(replace(view.head, revision=revision), view._mind.progress, {})

    def note_erasure(self, erasure: Erasure) -> None:
        """Called in each transaction that deletes a user's text."""
        if store := self.addresses.own_store:
            (store / ERASED).touch()
        self.on_erasure(erasure)

    def check_disk(self) -> None:
        if self.addresses.own_store:
            require_free_disk(self.addresses.own_store, self.settings)

    @contextmanager
    def serving(self) -> Iterator[None]:
        """Marks a request to which background work gives way."""
        self._requests.append(None)
        try:
            yield
        finally:
            self._requested_at = time.monotonic()
            self._requests.pop()

    def give_way(self, most_seconds: float) -> bool:
        """Background work calls this between its steps, to wait for a pause in the requests.

        It returns whether one came.
        """
        deadline = time.monotonic() + most_seconds
        while True:
            pause_at = (time.monotonic() if self._requests else self._requested_at) + PAUSE_SECONDS
            left = min(pause_at, deadline) - time.monotonic()
            if left <= 0 or self.closing.wait(left):
                return pause_at <= deadline

    def check_running(self) -> None:
        """Long work calls this between its steps."""
        if self.closing.is_set():
            raise Unavailable("Edward is stopping; run this again when it is back.")

    def _view(self, mind: Mind, scope: Read | None, runner: Runner | None = None) -> View:
        return View(mind, self.store(mind.uid, runner), self.settings, self.clock(), scope)

    def _existing(self, name: str) -> Mind:
        if not (mind := self.minds.get(name)).exists:
            raise NotFound(f"There is no mind named {name!r}.")
        return mind

    def _write(self, name: str, work: Callable[[Change], T], create: bool, rebuilding: bool) -> T:
        mind = self.minds.get_or_create(name) if create else self._existing(name)
        with mind.locks.writing(), mind.locks.learning():
            with ExitStack() as readers_held:
                change = None
                try:
                    with self.graph.transaction() as transaction:
                        self._lock_in_store(mind, store := self.store(mind.uid, transaction), learning=True)
                        if not rebuilding:
                            _check_writable(mind.head)
                        change = Change(mind, store, self.settings, self.clock(), readers_held)
                        result = work(change)
                        lease = change.save()
                        if change.loses_text:
                            self.note_erasure(change.erasure)
                except BaseException:
                    if change and change.altered:
                        self.minds.retire(mind)
                    raise
                with mind.locks.altering():
                    mind.head = change.head
                # An edit drops Concepts from memory, and readers must not miss those that it taught anew.
                self.minds.take_graph(mind, lease.progress)
            self.minds.publish(mind)
        self.learner.wake(mind)
        return result

    def _append(self, mind: Mind, choose: Callable[[View], Sequence[Line]]) -> Head:
        with mind.locks.writing():
            if mind.retired:
                raise Interrupted(f"The mind {mind.head.name!r} keeps changing; try again.")
            # The usual way is one round trip, which stores nothing if another daemon wrote first.
            ingest = self._prepare(mind, choose)
            if ingest and (ingest.merges_moments or not _commit(ingest, self.store(mind.uid))):
                # This waits for the mind's lock in Neo4j, so that a busy daemon cannot shut this one out.
                with self.graph.transaction() as transaction:
                    self._lock_in_store(mind, store := self.store(mind.uid, transaction), learning=False)
                    if ingest := self._prepare(mind, choose):
                        _commit(ingest, store)
            if ingest:
                self._take_in(mind, ingest)
        self.learner.wake(mind)
        return mind.head

    def _prepare(self, mind: Mind, choose: Callable[[View], Sequence[Line]]) -> Ingest | None:
        with mind.locks.reading():
            _check_writable(mind.head)
            if not (lines := choose(self._view(mind, None))):
                return None
            head = replace(mind.head, revision=mind.head.revision + 1)
            return prepare(lines, head, mind.concepts, mind.timeline, self.clock(), self.settings)

    def _take_in(self, mind: Mind, ingest: Ingest) -> None:
        """Adds committed lines to the mind in memory, and then does step 10."""
        last = snapshot(ingest, self.settings)
        live = [token for one in ingest.heard.values() if one.moves_mood for token in one.line.reading.tokens]
        with mind.locks.altering():
            mind.add(ingest.lines)
            mind.head = ingest.head
            latest = dict.fromkeys(reversed([*mind.working, *live]))
            mind.working = tuple(reversed(list(latest)[: self.settings.WORKING_MEMORY_TOKENS]))
        self.minds.publish(mind, {"snapshot": last, **({"working": mind.working} if live else {})})

    def _lock_in_store(self, mind: Mind, store: MindStore, learning: bool) -> None:
        """Keeps other daemons from the mind until the transaction ends, and takes in what they wrote."""
        behind = store.mind.lock() != mind.head.revision
        if learning:
            held = store.learning.lock()
            behind = behind or not held or held[0].version != mind.progress.version
        if behind:
            self.minds.catch_up(mind)
        if mind.retired:
            raise Interrupted(f"The mind {mind.head.name!r} keeps changing; try again.")


def batches(lines: Sequence[Line], most: int = BATCH_LINES) -> Iterator[Sequence[Line]]:
    """Runs of lines that are few and short enough for one transaction."""
    start = chars = 0
    for place, line in enumerate(lines):
        size = len(line.text) + sum(map(len, line.earlier))
        if place > start and (place - start == most or chars + size > BATCH_CHARS):
            yield lines[start:place]
            start, chars = place, 0
        chars += size
    if lines:
        yield lines[start:]


def _erase(batch: Sequence[Line], remember: bool, change: Change) -> int:
    view = change.view
    lines = list(filter(None, (view.line(line.id) for line in batch)))
    keys = {key for line in lines for key in (line.id, content_key(line)) if key}
    change.delete(lines, list(map(view.seal, keys)) if remember else [])
    return len(lines)


def _commit(ingest: Ingest, store: MindStore) -> bool:
    return store.lines.add(ingest.joinings, ingest.contexts(), ingest.head, ingest.head.revision - 1)


def _check_writable(head: Head) -> None:
    if head.refuses_writes:
        raise Unavailable(f"The mind {head.name!r} is being rebuilt; try again when that is done.")
