"""Checking a mind's derived data, and deriving it anew."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from edward.brain.background import tried_again_later
from edward.brain.change import Change
from edward.brain.keeping import moment_row
from edward.brain.mind import Mind
from edward.brain.reinforcing import Reinforcing
from edward.brain.requests import Request
from edward.errors import Unavailable
from edward.memory.timeline import Timeline
from edward.model import Line
from edward.replies.minds import Invariants, Rebuilt
from edward.store.rows import line_from, reading_properties

BATCH_LINES = 200
STALLED_SECONDS = 120
RULES = {
    "repeated_seqs": "lines share a place in the order of arrival",
    "homeless_lines": "lines are not in exactly one Moment",
    "misplaced": "synapses are doubled or point the wrong way",
    "crossing": "synapses lead to another mind",
    "empty": "synapses have no strength or no count",
    "unnormalised": "Concepts have CHAIN_NEXT probabilities that do not sum to 1",
    "unindexed": "lines are in the store or the index, but not in both",
    "misgrouped": "Moments do not hold the lines that their times call for",
    "overcounted": "Concepts count more lines than teach them",
    "unlearned": "Concepts are missing lines that were heard lately",
}


class Rebuilding(Reinforcing):
    def invariants(self, request: Request) -> Invariants:
        """Checks the rules that a mind's graph must keep. Writers wait meanwhile."""

        def attempt() -> Invariants:
            mind = self.learned(request.mind)
            with mind.writing, mind.learning, self.graph.transaction() as transaction:
                if mind.exists:
                    self.lock(mind, transaction)
                [stored] = transaction.run("minds/invariants", mind=mind.uid)
                with mind.lock:
                    counts = dict(stored) | self._compare(mind, stored)
            return {
                "broken": [f"{counts[name]:,} {rule}" for name, rule in RULES.items() if counts[name]],
                "lines": stored["lines"],
                "pending": mind.pending,
                "revision": mind.head.revision,
            }

        return self.graph.persist(attempt)

    def rebuild(self, request: Request) -> Rebuilt:
        """Derives vectors, Moments and the graph anew from the lines, and keeps all that was authored.

        Writes are refused meanwhile. A rebuild that is cut off starts again by itself.
        """
        step = partial(self._step, request.mind)
        self.write_uses(self.existing(request.mind))
        step(self._begin)
        stored = self.graph.run("lines/since", mind=self.existing(request.mind).uid, revision=0)
        lines = sorted((line_from(row[0]) for row in stored), key=lambda line: line.seq)
        del stored
        for start in range(0, len(lines), BATCH_LINES):
            step(partial(_write_readings, self.reader.read(lines[start : start + BATCH_LINES])))
        timeline = Timeline(self.settings.MOMENT_GAP)
        timeline.add(lines)
        for moments in self._moment_batches(timeline):
            step(partial(_write_moments, moments))
        self.learner.empty(self.existing(request.mind))
        while step(lambda change: change.run("rebuild/empty_moments", limit=BATCH_LINES)[0]["found"]):
            pass
        step(self._end)
        mind = self.learned(request.mind)
        self.learner.wake(mind)
        return {
            "lines": len(lines),
            "moments": len(timeline.moments),
            "pending": mind.pending,
            "model": mind.head.model,
        }

    def chores(self) -> list[Callable[[], None]]:
        return [*super().chores(), self.resume_rebuilds]

    def resume_rebuilds(self) -> None:
        for row in self.graph.run("rebuild/stalled", before=self.clock() - STALLED_SECONDS):
            with tried_again_later("A rebuild"):
                self.rebuild(Request(mind=row["name"]))

    def _step(self, name: str, work: Callable[[Change], Any]) -> Any:
        if self.closing.is_set():
            raise Unavailable("Edward is stopping; the rebuild carries on after the next start.")

        def noted(change: Change) -> Any:
            change.head = replace(change.head, rebuilding=self.clock())
            return work(change)

        return self.change(name, noted, rebuilding=True)

    def _begin(self, change: Change) -> None:
        same_model = change.head.model == self.settings.embedding
        change.head = replace(change.head, model=change.head.model if same_model else "")
        change.learn_again()

    def _end(self, change: Change) -> None:
        settings, head = self.settings, change.head
        change.head = replace(
            head,
            rebuilding=0.0,
            rebuilt=head.revision,
            model=settings.embedding,
            moment_gap=settings.MOMENT_GAP,
        )

    def _moment_batches(self, timeline: Timeline) -> Iterator[list[dict[str, Any]]]:
        parts = [
            moment_row(moment.summary, moment.id, self.settings)
            | {"lines": [timeline.lines[row].id for row in moment.rows[start : start + BATCH_LINES]]}
            for moment in timeline.moments.values()
            for start in range(0, len(moment.rows), BATCH_LINES)
        ]
        return (parts[start : start + BATCH_LINES // 4] for start in range(0, len(parts), BATCH_LINES // 4))

    def _compare(self, mind: Mind, stored: Any) -> dict[str, int]:
        timeline, counts = mind.timeline, dict(stored["concepts"])
        grouped = {(moment.id, len(moment.rows)) for moment in timeline.moments.values()}
        learned = [
            taught for taught in mind.taught(timeline.lines) if taught.line.seq <= mind.progress.learned
        ]
        heard = Counter(name for one in learned for name in set(one.names) for _ in range(one.line.times))
        # A Concept that was pruned counts only the lines since, and none is pruned while it is active.
        lately = self.lived(mind) - self.settings.INACTIVE_AFTER_DAYS
        fresh = Counter(name for one in learned if one.line.lived > lately for name in set(one.names))
        return {
            "unindexed": abs(stored["lines"] - len(timeline.lines)),
            "misgrouped": len(grouped.symmetric_difference(map(tuple, stored["moments"]))),
            "overcounted": 0
            if mind.progress.wiping
            else sum(count > heard[name] for name, count in counts.items()),
            "unlearned": sum(count > counts.get(name, 0) for name, count in fresh.items()),
        }


def _write_readings(lines: Sequence[Line], change: Change) -> None:
    change.run("rebuild/lines", lines=[{"id": line.id, **reading_properties(line)} for line in lines])


def _write_moments(moments: list[dict[str, Any]], change: Change) -> None:
    change.run("rebuild/moments", moments=moments)
