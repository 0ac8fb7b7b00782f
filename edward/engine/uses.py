"""Using a memory strengthens it. Uses are gathered and written together, off the path of a reply."""

import threading
from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations

from edward.engine.engine import Engine
from edward.engine.jobs import tried_again_later
from edward.engine.locks import Busy
from edward.engine.view import View
from edward.memory.lesson import Pair
from edward.store.mind_store import MindStore

RECALLED_TOGETHER = 6


@dataclass(slots=True)
class Uses:
    """One mind's. Writing them needs nothing else, so a mind that has left memory is not loaded again."""

    name: str
    uid: str
    lived: float
    lines: Counter[str] = field(default_factory=Counter)
    pairs: Counter[Pair] = field(default_factory=Counter)
    concepts: set[str] = field(default_factory=set)

    def write(self, store: MindStore) -> dict[str, int]:
        """The totals of the lines that have now been used often. `store` must be within a transaction."""
        if not store.learning.lock():
            return {}
        store.learning.strengthen(self.concepts, self.pairs, self.lived)
        return store.lines.count_uses(self.lines, self.lived)


class UseCounter:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._noted: dict[str, Uses] = {}  # by the mind's uid
        self._noting = threading.Lock()

    def note(self, view: View, line_ids: Sequence[str], concepts: Sequence[str]) -> None:
        """Notes that lines and Concepts were recalled together, unless the token may not write."""
        if line_ids and "write" in view.grant.actions:
            names = concepts[:RECALLED_TOGETHER]
            pairs = Counter(combinations(sorted(names), 2))
            self.add(Uses(view.head.name, view.head.uid, view.lived, Counter(line_ids), pairs, set(names)))

    def add(self, uses: Uses) -> None:
        with self._noting:
            if (noted := self._noted.setdefault(uses.uid, uses)) is not uses:
                noted.name, noted.lived = uses.name, max(noted.lived, uses.lived)
                noted.lines.update(uses.lines)
                noted.pairs.update(uses.pairs)
                noted.concepts.update(uses.concepts)

    def hand_over(self) -> list[Uses]:
        """What is noted, for another process to write."""
        with self._noting:
            noted, self._noted = self._noted, {}
        return list(noted.values())

    def write_all(self) -> None:
        """One thread does this for all minds, so that uses never take more than one connection."""
        with self._noting:
            minds = [(uses.name, uses.uid) for uses in self._noted.values()]
        for name, uid in minds:
            with tried_again_later("Counting uses"), suppress(Busy):
                self._write(name, uid, wait=False)

    def write(self, name: str) -> None:
        """Writes a mind's uses, which raises no revision. Those that cannot be written now are kept."""
        self._write(name, self._engine.minds.get(name).uid, wait=True)

    def _write(self, name: str, uid: str, wait: bool) -> None:
        engine = self._engine
        mind = held if (held := engine.minds.in_memory(name)) and held.uid == uid else None
        # The lock comes first, so that a caller who waits also waits for another thread that writes them.
        with mind.locks.learning(wait) if mind else nullcontext():
            with self._noting:
                if not (uses := self._noted.pop(uid, None)):
                    return
            if mind:
                # Neo4j finds a synapse by walking a Concept's edges, which is most of a recall's cost there.
                with mind.locks.reading():
                    grows = mind.concepts.may_grow
                    uses.pairs = Counter({pair: times for pair, times in uses.pairs.items() if grows(*pair)})
            try:
                engine.check_disk()
                totals = engine.graph.retry(partial(self._commit, uses))
            except BaseException:
                self.add(uses)
                raise
        if totals and (mind := engine.minds.in_memory(name)) and mind.uid == uid:
            with mind.locks.altering():
                for line_id, total in totals.items():
                    mind.timeline.note_uses(line_id, total)

    def _commit(self, uses: Uses) -> dict[str, int]:
        with self._engine.graph.transaction() as transaction:
            return uses.write(self._engine.store(uses.uid, transaction))
