"""Which lines hold which terms."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from edward.language.terms import COUNT_BITS, MAX_COUNT, PACKED
from edward.memory.arrays import NO_ROWS, Flags, Rows, runs

# A posting is one sortable number: the term, then the row, then how often the line has the term.
_ROW_BITS = 32
_TERM_SHIFT = _ROW_BITS + COUNT_BITS
_BELOW_TERM = (1 << _TERM_SHIFT) - 1
_TERM_BOUNDS = np.array([0, _BELOW_TERM], np.uint64)
_SMALL_SEGMENT = 8192
_SEGMENT_RATIO = 16

Terms = Sequence[int] | NDArray[np.uint32]


class Found(NamedTuple):
    """One entry for each line that holds one of the terms asked for."""

    which: Rows  # the term's place among those asked for
    rows: Rows
    counts: Rows

    def among(self, seen: Flags) -> "Found":
        kept = seen[self.rows]
        return self if kept.all() else Found(self.which[kept], self.rows[kept], self.counts[kept])


class Postings:
    """Sorted segments, each far smaller than the one before, so a new line re-sorts only the smallest."""

    def __init__(self) -> None:
        self._segments: list[NDArray[np.uint64]] = []

    @property
    def nbytes(self) -> int:
        return sum(segment.nbytes for segment in self._segments)

    def add(self, rows: Rows, packed: Sequence[bytes]) -> None:
        terms = np.frombuffer(b"".join(packed), PACKED)
        segment = (terms >> COUNT_BITS).astype(np.uint64)
        segment <<= _TERM_SHIFT
        segment |= terms & MAX_COUNT
        segment |= (rows.astype(np.uint64) << COUNT_BITS).repeat([len(each) // 4 for each in packed])
        kept = list(self._segments)
        while kept and len(kept[-1]) < max(len(segment) * _SEGMENT_RATIO, _SMALL_SEGMENT):
            segment = np.concatenate([kept.pop(), segment])
        segment.sort()
        self._segments = [*kept, segment]

    def find(self, terms: Terms, most: int | None = None) -> Found:
        """With `most`, the commonest terms are left out until about that many entries remain."""
        if not self._segments or not len(terms):
            return Found(NO_ROWS, NO_ROWS, NO_ROWS)
        lowest = np.asarray(terms, np.uint64) << _TERM_SHIFT
        bounds = (lowest[:, None] | _TERM_BOUNDS).ravel()
        places = np.array([segment.searchsorted(bounds) for segment in self._segments], np.intp)
        starts = places[:, ::2]
        lengths = places[:, 1::2] - starts
        if most is not None and lengths.sum() > most:
            totals = lengths.sum(axis=0)
            order = totals.argsort()
            lengths[:, order[1:][totals[order].cumsum()[1:] > most]] = 0
        asked, which, entries = np.arange(len(lowest)), [], []
        for segment, start, length in zip(self._segments, starts, lengths, strict=True):
            which.append(asked.repeat(length))
            entries.append(segment.view(np.intp)[runs(start, length)])
        joined = np.concatenate(entries)
        return Found(np.concatenate(which), (joined & _BELOW_TERM) >> COUNT_BITS, joined & MAX_COUNT)
