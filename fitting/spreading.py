"""Signals from personalised PageRank over SYNAPSE and CHAIN_NEXT. Only the ablation uses them."""

from collections import Counter
from itertools import pairwise

import numpy as np
from scipy import sparse

from edward.config import Settings
from edward.language.languages import ENGLISH
from edward.language.terms import terms
from edward.memory.arrays import Floats, Rows, best
from edward.memory.index import LineIndex
from edward.memory.lesson import Taught
from edward.recall.query import Query

RESTART = 0.5
STEPS = 6
FIRST_HITS = 3


class Spreading:
    """A mind's graph as matrices, with every edge that learning would make."""

    def __init__(self, index: LineIndex, settings: Settings) -> None:
        lines = list(index.timeline.lines.values())
        names = sorted({token for line in lines for token in line.reading.tokens})
        self._places = {name: place for place, name in enumerate(names)}
        self._terms = np.array(terms(names, ENGLISH))
        pairs = Counter(
            pair for line in lines for pair in Taught(line, line.reading.tokens, 0).pairs(settings)
        )
        synapses = self._edges(pairs)
        chains = self._edges(Counter(pair for line in lines for pair in pairwise(line.reading.tokens)))
        self._walks = [_by_row(synapses + synapses.T).T, _by_row(chains).T]
        cells = {
            (row, self._places[token]) for row, line in enumerate(lines) for token in line.reading.tokens
        }
        self._holds = sparse.csr_array(
            ([1.0] * len(cells), tuple(zip(*cells, strict=True))), (len(lines), len(names))
        )
        self._counts = self._holds.sum(axis=0)

    def signals(self, query: Query, rows: Rows, first_scores: Floats) -> Floats:
        """What reaches each line over each kind of edge, from the query and from the first hits."""
        asked = np.isin(self._terms, [term for forms in query.terms for term in forms])
        found = self._holds[rows[best(first_scores, FIRST_HITS)]].sum(axis=0)
        holds, signals = self._holds[rows], []
        for walk in self._walks:
            for seeds in (asked / self._counts, found / self._counts):
                mass = seeds
                for _ in range(STEPS):
                    mass = RESTART * seeds + (1 - RESTART) * (walk @ mass)
                reached = holds @ ((mass - RESTART * seeds) / self._counts)
                signals.append(np.sqrt(reached.clip(0) / (reached.max() + 1e-9)))
        return np.array(signals, np.float32)

    def _edges(self, counts: Counter[tuple[str, str]]) -> sparse.csr_array:
        ends = np.array([[self._places[name] for name in pair] for pair in counts]).T
        return sparse.csr_array((list(counts.values()), tuple(ends)), (len(self._places),) * 2)


def _by_row(edges: sparse.csr_array) -> sparse.csr_array:
    return sparse.diags_array(1 / edges.sum(axis=1).clip(1)) @ edges
