"""The graph's part of an ingest: decay, reinforcement and promotion, in batches after the commit."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from typing import TypeVar

from edward.config import Settings
from edward.engine.jobs import tried_again_later
from edward.engine.labels import label_concepts, label_memories
from edward.engine.lease import Lease
from edward.engine.locks import Busy
from edward.engine.mind import Mind
from edward.engine.minds import Minds
from edward.engine.sweep import Sweep
from edward.memory.fading import lived_now
from edward.memory.lesson import Pair, lesson_from
from edward.store.graph import Graph, Interrupted
from edward.store.learning import SETTLE_CONCEPTS
from edward.store.minds import Catalogue

T = TypeVar("T")
BATCH_LINES = 200
BATCH_TOKENS = 8000
GATHER_SECONDS = 0.5  # lines that come within this are learned together
BULK_LINES = 100
MOST_PUT_OFF = 20_000  # pending lines
WORTH_WAITING_FOR = 1000  # pending lines
LONGEST_REST_SECONDS = 10  # settling that waited for Neo4j to come back was not that much work
SWEEP_EVERY_DAYS = 1.0


@dataclass(slots=True)
class _Pace:
    sweep: Sweep = field(default_factory=partial(Sweep, leeway=SWEEP_EVERY_DAYS))
    swept_at: float | None = None  # lived time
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
    ) -> None:
        self._graph, self._minds, self._settings = graph, minds, settings
        self._clock, self._check_disk = clock, check_disk
        self._waiting: dict[str, None] = {}  # names, in turn, so that one import starves no other mind
        self._put_off: dict[str, float] = {}  # until when
        self._woken = threading.Condition()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._work, name="learner", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        with self._woken:
            self._closing.set()
            self._woken.notify()
        if self._thread.is_alive():
            self._thread.join()

    def resume(self) -> None:
        """Takes up what a crash, or another daemon, left unlearned."""
        self._queue(Catalogue(self._graph).unlearned())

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
        if not 0 < mind.pending <= most or mind.head.refuses_writes:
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

    def leased(self, mind: Mind, work: Callable[[Lease], T], wait: bool = True) -> T | None:
        """Runs `work` in one transaction on the graph. It returns None if the mind has been retired.

        A thread that serves all minds does not `wait` for one that is busy, and gets `Busy`.
        """
        self._check_disk()
        return self._graph.retry(partial(self._leased, mind, work, wait))

    def _leased(self, mind: Mind, work: Callable[[Lease], T], wait: bool) -> T | None:
        with mind.locks.learning(wait):
            if mind.retired:
                return None
            with self._graph.transaction() as transaction:
                lived = lived_now(mind.head, self._clock(), self._settings)
                if lease := Lease.take(mind, self._minds.store(mind.uid, transaction), lived):
                    result = work(lease)
                    lease.save()
            if lease and lease.progress != mind.progress:
                self._minds.take_graph(mind, lease.progress)
                self._minds.publish(mind)
                self.wake(mind)
        if lease:
            return result
        self._minds.catch_up(mind)
        raise Interrupted("Another daemon keeps changing this mind's graph; try again.")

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
                    mind = self._minds.get(name)
                    with suppress(Busy):
                        backlog |= self._turn(mind)
                    self.wake(mind)

    def _turn(self, mind: Mind) -> bool:
        """Does one mind's next piece of work, and says whether more can be done at once."""
        put_off = time.monotonic() < self._put_off.get(mind.head.name, 0) and mind.pending < MOST_PUT_OFF
        if put_off or mind.head.refuses_writes:
            return False
        pace, in_bulk = mind.part(_Pace), mind.pending >= BATCH_LINES
        if mind.progress.wiping:
            self.leased(mind, self._wipe, wait=False)
        elif mind.progress.learned < mind.head.seq:
            self.leased(mind, self.learn, wait=False)
        # The last lines of an import are learned before any Concept is settled, as they would unsettle it.
        backlog = mind.progress.wiping or (in_bulk and mind.progress.learned < mind.head.seq)
        # Settling reads every edge of a hub. Under steady writes it gets a tenth of the time at most.
        if mind.progress.unsettled and not backlog and (began := time.monotonic()) >= pace.rest_until:
            self.leased(mind, self.settle, wait=False)
            backlog = mind.progress.unsettled and mind.progress.learned == mind.head.seq
            if not backlog:
                pace.rest_until = time.monotonic() + min(9 * (time.monotonic() - began), LONGEST_REST_SECONDS)
        return backlog

    def learn(self, lease: Lease) -> None:
        """Steps 2, 8 and 9 for the next batch of lines, and the Facts that they tell."""
        mind, store, settings, pace = lease.mind, lease.store, self._settings, lease.mind.part(_Pace)
        with mind.locks.reading():
            last = min(mind.head.seq, lease.progress.learned + BATCH_LINES)
            batch = mind.taught(mind.rows_between(lease.progress.learned, last))
        sizes = accumulate(len(taught.names) for taught in batch)
        if (fitting := sum(size <= BATCH_TOKENS for size in sizes) or 1) < len(batch):
            batch, last = batch[:fitting], batch[fitting - 1].line.seq
        if lease.progress.wiping or last <= lease.progress.learned:
            return
        if pace.swept_at is None:
            pace.swept_at = mind.head.lived
        if lease.lived - pace.swept_at > SWEEP_EVERY_DAYS:
            pace.sweep = pace.sweep.step(lease, settings)
            if pace.sweep.done:
                pace.sweep, pace.swept_at = Sweep(leeway=SWEEP_EVERY_DAYS), lease.lived
        lesson = lesson_from(batch, settings)
        if lesson.concepts:
            strong = store.learning.teach(lesson)
            core = [pair for pair, gain in lesson.synapses.items() if gain.core]
            core += [
                pair for pair in strong if self._seen_widely(mind, pair, lesson.synapses[pair].moments, last)
            ]
            if core:
                store.learning.promote(core, last)
            lease.advance(unsettled=True)
        with mind.locks.reading():
            facts = mind.facts(mind.profile().topics_near(taught.line for taught in batch))
        store.facts.write_topics(facts)
        lease.advance(learned=last)

    def _seen_widely(self, mind: Mind, pair: Pair, just_in: set[int], last_seq: int) -> bool:
        narrow = mind.part(_Pace).narrow
        if just_in <= narrow.get(pair, set()):
            return False
        with mind.locks.reading():
            rows = set(mind.concepts.rows(pair[0])).intersection(mind.concepts.rows(pair[1]))
            moments = {
                mind.timeline.moment_of.item(row) for row in rows if mind.timeline.lines[row].seq <= last_seq
            }
        if len(moments) < self._settings.CORE_SYNAPSE_MIN_MOMENTS:
            narrow[pair] = moments
            return False
        return True

    def settle(self, lease: Lease) -> bool:
        settled = lease.store.learning.settle_some(lease.version, lease.lived)
        label_concepts(lease, settled)
        lease.advance(unsettled=len(settled) == SETTLE_CONCEPTS)
        if not lease.progress.unsettled:
            label_memories(lease, self._settings)
        return not lease.progress.unsettled

    def _wipe(self, lease: Lease) -> None:
        if lease.progress.wiping and not lease.store.learning.wipe_some():
            lease.advance(wiping=False, unsettled=False, dropped=lease.version)
