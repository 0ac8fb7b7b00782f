"""The user's mood over time, from their own dated lines."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import NDArray

from edward.language.marks import Mark
from edward.memory.index import UNDATED, LineIndex
from edward.model import NEUTRAL, Head, Span, Vad

Numbers = NDArray[np.float64]
Places = NDArray[np.intp]

SMOOTHING_DAYS = 2.0
LONGEST_STRETCH_DAYS = 45
LONGEST_SILENCE_DAYS = 14
LEAST_SWING = 0.03
_PRIOR_DAYS = 5  # neutral days mixed into the usual mood, so that a few sad lines are not their own norm
# A stretch scores its summed swing over (weight + _DOUBT) ** _PATIENCE. An exponent of 1 would pick the
# deepest day, and one of 0.5 a long mild spell over a bad week.
_DOUBT, _PATIENCE = 3.0, 0.75
_LINES_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Point:
    first: date
    last: date
    lines: int
    vad: Vad  # smoothed
    own: Vad
    row: int  # the line that moved it most


@dataclass(frozen=True, slots=True)
class Stretch:
    first: date
    last: date
    lines: int
    vad: Vad
    rows: list[int]  # the line that moved it most in each of a few Moments, the strongest first


def felt_rows(
    index: LineIndex,
    head: Head,
    span: Span | None = None,
    among: Collection[int] | None = None,
) -> Places:
    """The user's dated lines that have a mood. A line that could not be appraised is exactly neutral."""
    rows = np.arange(index.size) if among is None else np.fromiter(among, np.intp)
    mine = [number for name, number in index.speakers.numbers.items() if name and head.is_me(name)]
    day = index.day[rows]
    keep = index.alive[rows] & np.isin(index.speaker[rows], mine) & (day != UNDATED)
    keep &= (index.marks[rows] & Mark.JUNK.value == 0) | (np.abs(index.vad[rows, 0] - 0.5) > 0.1)
    keep &= (index.vad[rows] != 0.5).any(axis=1)
    if span:
        keep &= (day >= span.first.toordinal()) & (day <= span.last.toordinal())
    return np.compress(keep, rows)


class Days:
    """Some lines, averaged by the day on which they were said, so that a talkative day is still one day."""

    def __init__(self, index: LineIndex, rows: Places) -> None:
        self._index = index
        self._rows = rows[np.argsort(index.day[rows], kind="stable")]
        days, starts, self._lines = np.unique(index.day[self._rows], return_index=True, return_counts=True)
        self._days, self._starts = days.astype(np.intp), np.append(starts, len(rows))
        vads = index.vad[self._rows].astype(np.float64)
        self._vads = np.add.reduceat(vads, starts) / self._lines[:, None] if len(rows) else vads
        # Several lines are better evidence of a day than one, up to a point.
        self._weights: Numbers = np.sqrt(np.minimum(self._lines, 4))

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def mean(self) -> Vad:
        return self._mean(0, len(self._days)) if len(self) else NEUTRAL

    def series(self, most: int) -> list[Point]:
        """A point for each day with lines or, over more than `most` days, for each run of days."""
        if not len(self):
            return []
        origin = int(self._days[0])
        width = -(-(int(self._days[-1]) - origin + 1) // most)
        runs, starts = np.unique((self._days - origin) // width, return_index=True)
        weights = np.add.reduceat(self._weights, starts)
        sums = np.add.reduceat(self._vads * self._weights[:, None], starts)
        nearness = np.exp(-0.5 * ((runs[:, None] - runs) / max(SMOOTHING_DAYS / width, 1)) ** 2)
        smooth = nearness @ sums / (nearness @ weights)[:, None]
        points = []
        for start, stop, vad in zip(starts, [*starts[1:], len(self._days)], smooth, strict=True):
            own, rows = self._mean(start, stop), self._rows_of(start, stop)
            strongest = np.argmax((self._index.vad[rows, 0] - 0.5) * (1 if own.valence >= 0.5 else -1))
            points.append(Point(*self._dates(start, stop), len(rows), _vad(vad), own, int(rows[strongest])))
        return points

    def stretches(self, *, low: bool, most: int = 3) -> list[Stretch]:
        """The runs of days furthest below, or above, the usual valence: the most marked first."""
        sign, count = -1 if low else 1, len(self._days)
        usual = 0.5 + (self.mean.valence - 0.5) * count / (count + _PRIOR_DAYS)
        starts, stops, scores = self._candidates(sign * (self._vads[:, 0] - usual))
        found: list[Stretch] = []
        while len(found) < most and scores.any():
            start, stop = starts[best := scores.argmax()], stops[best]
            rows = self._rows_of(start, stop)
            marked = self._most_marked(
                rows[np.argsort(-sign * self._index.vad[rows, 0], kind="stable")], sign, usual
            )
            found.append(Stretch(*self._dates(start, stop), len(rows), self._mean(start, stop), marked))
            scores[(starts <= stop) & (stops >= start)] = 0
        return found

    def _candidates(self, swings: Numbers) -> tuple[Places, Places, Numbers]:
        """Every run of days that could be a stretch, as a start and a stop, with its score."""
        starts, widths = np.divmod(np.arange(len(swings) * LONGEST_STRETCH_DAYS), LONGEST_STRETCH_DAYS)
        lasts = np.minimum(starts + widths, len(swings) - 1)
        silences = np.cumsum(np.diff(self._days, prepend=self._days[:1]) > LONGEST_SILENCE_DAYS)
        totals, weights = (np.append(0, np.cumsum(each)) for each in (swings * self._weights, self._weights))
        total, weight = totals[lasts + 1] - totals[starts], weights[lasts + 1] - weights[starts]
        fit = (self._days[lasts] - self._days[starts] < LONGEST_STRETCH_DAYS) & (
            total >= LEAST_SWING * weight
        )
        fit &= (silences[starts] == silences[lasts]) & (swings[starts] > 0) & (swings[lasts] > 0)
        return starts[fit], lasts[fit] + 1, (total / (weight + _DOUBT) ** _PATIENCE)[fit]

    def _most_marked(self, ranked: Places, sign: int, usual: float) -> list[int]:
        ranked = ranked[sign * (self._index.vad[ranked, 0] - usual) > 0]
        _, firsts = np.unique(self._index.timeline.moment_of[ranked], return_index=True)
        return [int(row) for row in ranked[np.sort(firsts)[:_LINES_SHOWN]]]

    def _rows_of(self, start: int, stop: int) -> Places:
        return self._rows[self._starts[start] : self._starts[stop]]

    def _dates(self, start: int, stop: int) -> tuple[date, date]:
        return date.fromordinal(self._days[start]), date.fromordinal(self._days[stop - 1])

    def _mean(self, start: int, stop: int) -> Vad:
        weights = self._weights[start:stop]
        return _vad(weights @ self._vads[start:stop] / weights.sum())


def _vad(values: Numbers) -> Vad:
    return Vad(*(round(float(value), 3) for value in values))
