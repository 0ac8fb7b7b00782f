"""A mind's Concepts as the lines in one scope would have taught them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from heapq import nlargest
from typing import NamedTuple, TypeVar

import numpy as np

from edward.config import Settings
from edward.language.lexicon import topic_weight
from edward.memory.arrays import Flags
from edward.memory.concepts import Concept, Concepts, Links, Successor, Synapse
from edward.memory.fading import fading
from edward.memory.index import LineIndex
from edward.memory.lesson import edges_from, taught_by
from edward.model import Named, Vad

T = TypeVar("T")
TOP_LINKS = 16
# Edges are worked out from a Concept's latest lines: a few for the top links of a recall, more on request.
LINES_FOR_TOP_LINKS = 24
LINES_FOR_EDGES = 2000


class Edges(NamedTuple):
    synapses: list[Synapse]
    successors: list[Successor]  # the likeliest first


class ScopedConcepts(Concepts):
    """A Concept that no line in the scope teaches does not exist. The rest are worked out when used."""

    def __init__(self, whole: Concepts, index: LineIndex, seen: Flags, lived: float, settings: Settings):
        self._whole, self._index, self._seen = whole, index, seen
        self._lived, self._settings = lived, settings
        self._rows: dict[str, list[int]] = {}
        self._seen_namings: dict[str, dict[int, Named]] = {}
        self.aliases = whole.aliases
        self.by_name = _Lazy(whole.by_name, self.rows, self._concept)
        self.links = _Lazy(whole.by_name, self.rows, self._top_links)

    def rows(self, name: str) -> Sequence[int]:
        if name not in self._rows:
            rows = np.array(self._whole.rows(name), np.intp)
            self._rows[name] = rows[self._seen[rows]].tolist()
        return self._rows[name]

    def edges(self, name: str, most_lines: int = LINES_FOR_EDGES) -> Edges:
        settings = self._settings
        batch = taught_by(self.rows(name)[-most_lines:], self._index.timeline, self)
        lesson = edges_from(batch, settings, lambda pair: name in pair, lambda pair: pair[0] == name)
        synapses = []
        for (one, other), gain in lesson.synapses.items():
            now = gain.strength if gain.core else fading(self._lived - gain.lived, settings)(gain.strength)
            if now > settings.SYNAPSE_FLOOR:
                synapses.append(Synapse(other if one == name else one, now, gain.count, gain.core))
        total = lesson.chains.total()
        return Edges(synapses, [Successor(to, n / total, n) for (_, to), n in lesson.chains.most_common()])

    def named(self) -> set[str]:
        return self._whole.named()

    def namings(self, name: str) -> Mapping[int, Named]:
        if not (every := self._whole.namings(name)):
            return every
        if name not in self._seen_namings:
            self._seen_namings[name] = {row: every[row] for row in self.rows(name) if row in every}
        return self._seen_namings[name]

    def _is_whole(self, name: str) -> bool:
        return len(self.rows(name)) == len(self._whole.rows(name))

    def _concept(self, name: str) -> Concept:
        concept, rows = self._whole.by_name[name], self.rows(name)
        if self._is_whole(name):
            return concept
        return replace(concept, count=len(rows), vad=Vad(*self._index.vad[rows].mean(axis=0).tolist()))

    def _top_links(self, name: str) -> Links:
        if self._is_whole(name):
            return self._whole.links[name]
        edges = self.edges(name, LINES_FOR_TOP_LINKS)
        synapses = nlargest(
            TOP_LINKS, edges.synapses, key=lambda one: one.strength * topic_weight(one.concept)
        )
        return Links(
            self._lived,
            tuple(synapse.concept for synapse in synapses),
            [synapse.strength for synapse in synapses],
            [synapse.times for synapse in synapses],
            bytes(synapse.core for synapse in synapses),
            tuple(successor.concept for successor in edges.successors[:TOP_LINKS]),
            [successor.probability for successor in edges.successors[:TOP_LINKS]],
        )

    def holding(self, word: str) -> list[str]:
        return list(filter(self.rows, self._whole.holding(word)))

    def _starting_with(self, letters: str) -> list[str]:
        return list(filter(self.rows, self._whole._starting_with(letters)))


class _Lazy(Mapping[str, T]):
    """Those of `names` that `wanted` accepts, each with a value that is made when it is first read."""

    def __init__(
        self, names: Mapping[str, object], wanted: Callable[[str], object], make: Callable[[str], T]
    ):
        self._names, self._wanted, self._make = names, wanted, make
        self._made: dict[str, T] = {}

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name in self._names and bool(self._wanted(name))

    def __getitem__(self, name: str) -> T:
        if name not in self._made:
            if name not in self:
                raise KeyError(name)
            self._made[name] = self._make(name)
        return self._made[name]

    def __iter__(self) -> Iterator[str]:
        return filter(self._wanted, self._names)

    def __len__(self) -> int:
        return sum(1 for _ in self)
