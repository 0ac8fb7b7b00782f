"""The graph's part of an ingest: decay, reinforcement and promotion, in batches after the commit."""

import math
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from edward.brain.background import tried_again_later
from edward.brain.lease import Lease, take_lease
from edward.brain.mind import Mind
from edward.brain.minds import Minds
from edward.brain.sweeping import Sweep
from edward.config import Settings
from edward.ingest.lesson import Lesson, Pair, lesson_from
from edward.memory.fading import fading_parameters, lived_now
from edward.model import Line
from edward.store.graph import Graph, Interrupted, Transaction
from edward.store.rows import progress_properties

T = TypeVar("T")
BATCH_LINES = 200
SETTLE_CONCEPTS = 500
WIPE_EDGES = 20_000
TOP_LINKS = 10
GATHER_SECONDS = 0.5  # lines that come within this are learned together
BULK_LINES = 100
MOST_PUT_OFF = 20_000  # pending lines
WORTH_WAITING_FOR = 1000  # pending lines
SWEEP_EVERY_DAYS = 1.0


@dataclass(slots=True)
class _Pace:
    sweep: Sweep
    swept_at: float = 0.0  # lived time
    rest_until: float = 0.0
    narrow: dict[Pair, set[int]] = field(default_factory=dict)  # strong pairs, and their too few Moments


class Learner:
    def __init__(
        self,
        graph: Graph,
        minds: Minds,
        settings: Settings,
        clock: Callable[[], float],
        check_disk: Callable[[], None],
        on_learn: Callable[[Mind, Transaction, Sequence[Line]], None],
    ) -> None:
        self._graph, self._minds, self._settings = graph, minds, settings
        self._clock, self._check_disk, self._on_learn = clock, check_disk, on_learn
        self._waiting: dict[str, None] = {}  # names, in turn, so that one import starves no other mind
        self._put_off: dict[str, float] = {}  # until when
        self._woken = threading.Condition()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._work, name="learner", daemon=True)

    def start(self) -> None:
        self.resume()
        self._thread.start()

    def close(self) -> None:
        with self._woken:
            self._closing.set()
            self._woken.notify()
        if self._thread.is_alive():
            self._thread.join()

    def resume(self) -> None:
        """Takes up what a crash, or another daemon, left unlearned."""
        self._queue([row["name"] for row in self._graph.run("minds/behind")])

    def wake(self, mind: Mind) -> None:
        if mind.pending:
            self._queue([mind.head.name])

    @contextmanager
    def giving_way(self, name: str, lines: int) -> Iterator[None]:
        """Puts off a mind's learning while it takes in bulk, so that lines are found sooner."""
        if lines < BULK_LINES:
            yield
            return
        self._put_off[name] = math.inf
        try:
            yield
        finally:
            self._put_off[name] = time.monotonic() + GATHER_SECONDS / 2

    def finish(self, mind: Mind, most: float = WORTH_WAITING_FOR) -> None:
        """Learns what is pending now, unless that is more than `most` lines."""
        if not 0 < mind.pending <= most or mind.head.rebuilding:
            return
        last = mind.head.seq
        while not mind.retired and (mind.progress.wiping or mind.progress.learned < last):
            self.leased(mind, self._wipe if mind.progress.wiping else self.learn)
        # Lines that come meanwhile unsettle Concepts again, so this stops at the first quiet point.
        while not mind.retired and mind.progress.unsettled:
            if self.leased(mind, self.settle):
                break

    def empty(self, mind: Mind) -> None:
        """Finishes emptying a graph that is to be learned again."""
        while not mind.retired and mind.progress.wiping:
            self.leased(mind, self._wipe)

    def leased(self, mind: Mind, work: Callable[[Mind, Lease], T]) -> T | None:
        """Runs `work` in one transaction on the graph. It returns None if the mind has been retired."""

        def attempt() -> T | None:
            with mind.learning:
                if mind.retired:
                    return None
                with self._graph.transaction() as transaction:
                    lease = take_lease(mind, transaction)
                    if lease:
                        result = work(mind, lease)
                        if lease.progress != mind.progress:
                            lease.run("learning/save", progress=progress_properties(lease.progress))
                if lease and lease.progress != mind.progress:
                    self._minds.take_graph(mind, lease.progress, self._graph)
                    self._minds.publish(mind)
                    self.wake(mind)
            if lease:
                return result
            self._minds.catch_up(mind)
            raise Interrupted("Another daemon keeps changing this mind's graph; try again.")

        self._check_disk()
        return self._graph.persist(attempt)

    def _queue(self, names: list[str]) -> None:
        with self._woken:
            self._waiting.update(dict.fromkeys(names))
            self._woken.notify()

    def _work(self) -> None:
        backlog = False
        while not self._closing.wait(0 if backlog else GATHER_SECONDS):
            with self._woken:
                if not self._waiting and not self._closing.is_set():
                    backlog = False
                    self._woken.wait()
                    continue
                names, self._waiting = self._waiting, {}
            backlog = False
            for name in names:
                if self._closing.is_set():
                    return
                with tried_again_later("Learning"):
                    backlog |= self._turn(self._minds.get(name))

    def _turn(self, mind: Mind) -> bool:
        """Does one mind's next piece of work, and says whether more can be done at once."""
        if mind.head.rebuilding:
            return False
        if time.monotonic() < self._put_off.get(mind.head.name, 0) and mind.pending < MOST_PUT_OFF:
            self.wake(mind)
            return False
        pace = mind.part(_pace)
        if mind.progress.wiping:
            self.leased(mind, self._wipe)
        elif mind.progress.learned < mind.head.seq:
            self.leased(mind, self.learn)
        backlog = mind.progress.wiping or mind.pending >= BATCH_LINES
        # Settling reads every edge of a hub. Under steady writes it gets a tenth of the time at most.
        if mind.progress.unsettled and not backlog and (began := time.monotonic()) >= pace.rest_until:
            self.leased(mind, self.settle)
            backlog = mind.progress.unsettled and mind.progress.learned == mind.head.seq
            if not backlog:
                pace.rest_until = time.monotonic() + 9 * (time.monotonic() - began)
        self.wake(mind)
        return backlog

    def learn(self, mind: Mind, lease: Lease) -> None:
        settings, pace = self._settings, mind.part(_pace)
        with mind.lock:
            last = min(mind.head.seq, lease.progress.learned + BATCH_LINES)
            batch = mind.taught(mind.rows_between(lease.progress.learned, last))
        if lease.progress.wiping or last <= lease.progress.learned:
            return
        lived = lived_now(mind.head, self._clock(), settings)
        if lived - pace.swept_at > SWEEP_EVERY_DAYS:
            pace.sweep = pace.sweep.step(mind, lease, lived, settings)
            if pace.sweep.done:
                pace.sweep, pace.swept_at = Sweep(leeway=SWEEP_EVERY_DAYS), lived
        lesson = lesson_from(batch, settings)
        if lesson.concepts:
            strong = teach(lease.transaction, mind.uid, lesson, settings)
            core = [pair for pair, gain in lesson.synapses.items() if gain.core]
            core += [
                pair for pair in strong if self._seen_widely(mind, pair, lesson.synapses[pair].moments, last)
            ]
            if core:
                lease.run("learning/promote", core={"pairs": core}, seq=last)
            lease.advance(unsettled=True)
        self._on_learn(mind, lease.transaction, [taught.line for taught in batch])
        lease.advance(learned=last)

    def _seen_widely(self, mind: Mind, pair: Pair, just_in: set[int], last_seq: int) -> bool:
        narrow = mind.part(_pace).narrow
        if just_in <= narrow.get(pair, set()):
            return False
        with mind.lock:
            rows = set(mind.concepts.rows(pair[0])).intersection(mind.concepts.rows(pair[1]))
            moments = {
                mind.timeline.moment_of.item(row) for row in rows if mind.timeline.lines[row].seq <= last_seq
            }
        if len(moments) < self._settings.CORE_SYNAPSE_MIN_MOMENTS:
            narrow[pair] = moments
            return False
        return True

    def settle(self, mind: Mind, lease: Lease) -> bool:
        [[settled]] = lease.run(
            "learning/settle",
            limit=SETTLE_CONCEPTS,
            top=TOP_LINKS,
            version=lease.version,
            **self._fading(mind),
        )
        lease.advance(unsettled=settled == SETTLE_CONCEPTS)
        return not lease.progress.unsettled

    def _wipe(self, mind: Mind, lease: Lease) -> None:
        if lease.progress.wiping and not lease.run("learning/wipe", limit=WIPE_EDGES)[0]["found"]:
            lease.advance(wiping=False, unsettled=False, dropped=lease.version)

    def _fading(self, mind: Mind) -> dict[str, float]:
        return {
            "lived": lived_now(mind.head, self._clock(), self._settings),
            **fading_parameters(self._settings),
        }


def teach(transaction: Transaction, uid: str, lesson: Lesson, settings: Settings) -> list[Pair]:
    """Step 8. Returns the synapses that are strong enough to become core."""
    [[strong]] = transaction.run(
        "learning/teach", mind=uid, lesson=lesson.parameters(), **fading_parameters(settings)
    )
    return [(source, target) for source, target in strong]


def _pace(mind: Mind) -> _Pace:
    return _Pace(Sweep(leeway=SWEEP_EVERY_DAYS), mind.head.lived)
