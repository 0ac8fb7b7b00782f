"""Using a memory strengthens it. Uses are gathered and written together, off the path of a reply."""

import threading
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations

from edward.engine.engine import Engine
from edward.engine.jobs import tried_again_later
from edward.engine.lease import Lease
from edward.engine.locks import Busy
from edward.engine.view import View
from edward.memory.lesson import Pair
from edward.model import Head

RECALLED_TOGETHER = 6


@dataclass(slots=True)
class Uses:
    lines: Counter[str] = field(default_factory=Counter)
    pairs: Counter[Pair] = field(default_factory=Counter)
    concepts: set[str] = field(default_factory=set)

    def write(self, lease: Lease) -> dict[str, int]:
        # Neo4j finds a synapse by walking a Concept's edges, which is most of the cost of a recall there.
        with lease.mind.locks.reading():
            may_grow = lease.mind.concepts.may_grow
            pairs = {pair: times for pair, times in self.pairs.items() if may_grow(*pair)}
        lease.store.learning.strengthen(self.concepts, pairs, lease.lived)
        return lease.store.lines.count_uses(self.lines, lease.lived)


class UseCounter:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        # By a mind's name and then its uid, so that they outlast its leaving memory.
        self._noted: dict[str, dict[str, Uses]] = {}
        self._noting = threading.Lock()

    def note(self, view: View, line_ids: Sequence[str], concepts: Sequence[str]) -> None:
        """Notes that lines and Concepts were recalled together, unless the token may not write."""
        if line_ids and "write" in view.grant.actions:
            names = concepts[:RECALLED_TOGETHER]
            pairs = Counter(combinations(sorted(names), 2))
            self._add(view.head, Uses(Counter(line_ids), pairs, set(names)))

    def write_all(self) -> None:
        """One thread does this for all minds, so that uses never take more than one connection."""
        with self._noting:
            names = list(self._noted)
        for name in names:
            with tried_again_later("Counting uses"), suppress(Busy):
                self.write(name, wait=False)

    def write(self, name: str, wait: bool = True) -> None:
        """Writes a mind's uses, which raises no revision. Those that cannot be written now are kept."""
        mind = self._engine.minds.get(name)
        with self._noting:
            uses = self._noted.pop(name, {}).get(mind.uid)
        if not uses:
            # Another thread may be writing them, and a caller that waits expects them to be there.
            with mind.locks.learning(wait):
                return
        totals = None
        try:
            totals = self._engine.learner.leased(mind, uses.write, wait)
        finally:
            if totals is None:
                self._add(mind.head, uses)
        if totals:
            with mind.locks.altering():
                for line_id, total in totals.items():
                    mind.timeline.note_uses(line_id, total)

    def _add(self, head: Head, uses: Uses) -> None:
        with self._noting:
            if (noted := self._noted.setdefault(head.name, {}).setdefault(head.uid, uses)) is not uses:
                noted.lines.update(uses.lines)
                noted.pairs.update(uses.pairs)
                noted.concepts.update(uses.concepts)
