"""What every topic of the brain stands on: the stores, the minds, and the ways to read and change one."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TypeVar

from edward.brain.background import tried_again_later
from edward.brain.change import Change
from edward.brain.learner import Learner
from edward.brain.mind import Mind
from edward.brain.minds import Minds
from edward.config import Settings
from edward.errors import Conflict, NotFound, Unavailable
from edward.ingest.reader import Reader
from edward.memory.fading import lived_now
from edward.model import Line
from edward.runtime.addresses import Addresses
from edward.runtime.neo4j import require_free_disk
from edward.store.graph import Graph, Interrupted, Transaction
from edward.store.schema import migrate
from edward.store.working import WorkingMemory

T = TypeVar("T")
CHORES_EVERY = 30.0
WARM_UP_AFTER = 1.0
ERASE_LINES = 2000


class Core:
    def __init__(
        self, settings: Settings, addresses: Addresses, cache: Path, clock: Callable[[], float] = time.time
    ) -> None:
        self.settings, self.addresses, self.cache, self.clock = settings, addresses, cache, clock
        self.reader = Reader(settings, cache)
        self.graph = Graph(addresses)
        self.working = WorkingMemory(addresses)
        self.minds = Minds(self.graph, self.working, settings, clock)
        self.learner = Learner(self.graph, self.minds, settings, clock, self.check_disk, self.on_learn)
        self.closing = threading.Event()
        self._chores = threading.Thread(target=self._do_chores, name="chores", daemon=True)

    def start(self) -> None:
        """Migrates the store, and starts the work that goes on in the background."""
        self.working.ping()
        migrate(self.graph)
        self.learner.start()
        self._chores.start()

    def close(self) -> None:
        self.closing.set()
        self.learner.close()
        if self._chores.is_alive():
            self._chores.join()
        self.graph.close()
        self.working.close()

    # A topic that overrides one of these five calls super() too.

    def on_learn(self, mind: Mind, transaction: Transaction, lines: Sequence[Line]) -> None:
        """Called in the transaction that learns `lines`. They may be learned again after a rebuild."""

    def on_drop(self, change: Change, lines: Sequence[Line]) -> None:
        """Called last in a change that deleted or replaced `lines`, renamed a Concept, or changed `me`."""

    def on_erase(self) -> None:
        """Called in a transaction that deletes a user's text."""

    def chores(self) -> list[Callable[[], None]]:
        """What to do now and then, in the background. A long one should watch `closing`."""
        return [self.minds.trim, self.learner.resume]

    def warm_up(self) -> None:
        """Called once, in the background, soon after the start."""

    def now(self) -> datetime:
        return datetime.fromtimestamp(self.clock()).astimezone()

    def lived(self, mind: Mind) -> float:
        return lived_now(mind.head, self.clock(), self.settings)

    @contextmanager
    def reading(self, name: str) -> Iterator[Mind]:
        """The mind, up to date and held still. Embed the query before this, and call no server inside it."""
        while True:
            mind = self.minds.get(name)
            with mind.lock:
                # A change that failed halfway retires the mind while it holds the lock.
                if not mind.retired:
                    yield mind
                    return

    def learned(self, name: str) -> Mind:
        """The mind with its graph up to date, unless much is pending, as during an import."""
        mind = self.minds.get(name)
        # On a full disk the graph is shown as it is, with the number pending.
        with suppress(Unavailable):
            self.learner.finish(mind)
        return mind

    def existing(self, name: str) -> Mind:
        if not (mind := self.minds.get(name)).exists:
            raise NotFound(f"There is no mind named {name!r}.")
        return mind

    def check_model(self, mind: Mind) -> None:
        """Vectors of two models cannot be compared."""
        if not mind.head.model:
            self.check_not_rebuilding(mind)
        if mind.exists and mind.head.model != self.settings.embedding:
            raise Conflict(
                f"The mind {mind.head.name!r} was embedded with {mind.head.model}, but the settings name"
                f" {self.settings.embedding}; change them back, or run `edward rebuild`."
            )

    def check_stores(self) -> None:
        """Raises Unavailable, without waiting, unless both servers answer."""
        self.working.ping()
        list(self.graph.stream("store/ping"))

    def check_not_rebuilding(self, mind: Mind) -> None:
        if mind.head.rebuilding:
            raise Unavailable(f"The mind {mind.head.name!r} is being rebuilt; try again when that is done.")

    def check_disk(self) -> None:
        if self.addresses.own_store:
            require_free_disk(self.addresses.own_store, self.settings)

    def change(
        self, name: str, work: Callable[[Change], T], *, create: bool = False, rebuilding: bool = False
    ) -> T:
        """Runs `work` as the mind's one writer, in one transaction that raises its revision.

        After a deadlock or a lost connection `work` runs again, on the mind as it then is.
        """
        self.check_disk()

        def attempt() -> T:
            mind = self.minds.get_or_create(name) if create else self.existing(name)
            with mind.writing, mind.learning, ExitStack() as held:
                with self.graph.transaction() as transaction:
                    self.lock(mind, transaction)
                    if not rebuilding:
                        self.check_not_rebuilding(mind)
                    head = replace(mind.head, revision=mind.head.revision + 1)
                    change = Change(mind, transaction, head, self.settings, self.lived(mind), held)
                    result = work(change)
                    change.tidy()
                    if change.dropped or change.vanished or change.head.me != mind.head.me:
                        self.on_drop(change, change.dropped)
                    if change.loses_text:
                        self.on_erase()
                    change.save()
                change.committed()
                self.minds.take_graph(mind, change.progress, self.graph)
                self.minds.publish(mind)
                if change.head.rebuilt == change.head.revision:
                    self.minds.retire(mind)
            self.learner.wake(mind)
            return result

        return self.graph.persist(attempt)

    def erase(self, name: str, select: Callable[[Mind], Iterable[Line]], *, remember: bool = True) -> int:
        """Deletes the lines that `select` picks, unlearns them, and returns how many there were.

        Unless `remember` is false, their ids leave a hash that keeps an import from bringing them back.
        """

        def drop(ids: list[str], change: Change) -> int:
            mind = change.mind
            lines = [line for line in map(mind.timeline.line, ids) if line]
            change.drop(lines, [mind.seal(line.id) for line in lines] if remember else [])
            return len(lines)

        with self.reading(name) as mind:
            ids = list(dict.fromkeys(line.id for line in select(mind)))
        erased = 0
        with mind.writing, mind.learning:
            for start in range(0, len(ids), ERASE_LINES):
                erased += self.change(name, partial(drop, ids[start : start + ERASE_LINES]))
        self.learner.empty(mind)
        self.learner.finish(mind)
        return erased

    def lock(self, mind: Mind, transaction: Transaction, *, learning: bool = True) -> None:
        """Keeps other daemons from the mind until `transaction` ends, and takes in what they wrote."""
        locked = transaction.run("minds/lock", mind=mind.uid)
        behind = not locked or locked[0]["revision"] != mind.head.revision
        if learning:
            held = transaction.run("learning/lock", mind=mind.uid)
            behind = behind or not held or held[0]["progress"]["version"] != mind.progress.version
        if behind:
            self.minds.catch_up(mind)
        if mind.retired:
            raise Interrupted(f"The mind {mind.head.name!r} keeps changing; try again.")

    def _do_chores(self) -> None:
        # The request that started the daemon goes first.
        while not self.closing.wait(WARM_UP_AFTER):
            if not self.minds.loading:
                with tried_again_later("Warming up"):
                    self.check_disk()
                    self.warm_up()
                break
        while not self.closing.wait(CHORES_EVERY):
            for chore in self.chores():
                with tried_again_later(chore.__name__):
                    chore()
