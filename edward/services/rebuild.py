"""Checking a mind's derived data, and deriving it anew."""

from collections import Counter
from functools import partial

from edward.engine.derivation import Derivation
from edward.engine.engine import Engine
from edward.engine.uses import UseCounter
from edward.engine.view import View
from edward.replies.minds import Invariants, Rebuilt
from edward.requests.admin import CheckInvariants, Rebuild
from edward.store.minds import Audit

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


class RebuildService:
    def __init__(self, engine: Engine, derivation: Derivation, uses: UseCounter) -> None:
        self._engine, self._derivation, self._uses = engine, derivation, uses

    def invariants(self, request: CheckInvariants) -> Invariants:
        with self._engine.read(request.mind, learned=True) as view:
            if not view.exists:
                return {"broken": [], "lines": 0, "pending": 0, "revision": 0}
        return self._engine.graph.retry(partial(self._check, request.mind))

    def rebuild(self, request: Rebuild) -> Rebuilt:
        self._uses.write(request.mind)
        self._derivation.rebuild(request.mind)
        with self._engine.read(request.mind, learned=True) as view:
            moments = len(view.moments())
            return {"lines": view.size, "moments": moments, "pending": view.pending, "model": view.head.model}

    def _check(self, name: str) -> Invariants:
        with self._engine.hold(name) as (view, _):
            audit = view.store.mind.audit()
            faults = audit.faults | self._compare(view, audit)
        return {
            "broken": [f"{faults[name]:,} {rule}" for name, rule in RULES.items() if faults[name]],
            "lines": audit.lines,
            "pending": view.pending,
            "revision": view.head.revision,
        }

    def _compare(self, view: View, audit: Audit) -> dict[str, int]:
        grouped, counts = {(moment.id, len(moment.rows)) for moment in view.moments()}, audit.concepts
        learned = [taught for taught in view.taught(view.rows()) if taught.line.seq <= view.progress.learned]
        heard = Counter(name for one in learned for name in set(one.names) for _ in range(one.line.times))
        # A Concept that was pruned counts only the lines since, and none is pruned while it is active.
        lately = view.lived - self._engine.settings.INACTIVE_AFTER_DAYS
        fresh = Counter(name for one in learned if one.line.lived > lately for name in set(one.names))
        # Until derivation has ended, the graph may have been taught other tokens than the lines have now.
        comparable = not (view.progress.wiping or view.underived)
        return {
            "unindexed": abs(audit.lines - view.size),
            "misgrouped": len(grouped ^ audit.moments),
            "overcounted": comparable * sum(count > heard[name] for name, count in counts.items()),
            "unlearned": comparable * sum(count > counts.get(name, 0) for name, count in fresh.items()),
        }
