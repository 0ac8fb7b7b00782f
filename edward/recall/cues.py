"""Cues other than words: a time that a query names."""

import numpy as np

from edward.memory.arrays import NO_ROWS, Flags, Floats, Rows, best, distinct
from edward.memory.index import UNDATED, LineIndex
from edward.model import Span
from edward.recall.query import Query

BY_TIME = 40
_COMPARED_FOR_EACH = 6
_DAYS_TO_TELL = 7


def time_signals(index: LineIndex, span: Span | None, rows: Rows) -> Floats:
    """Whether each line was said in the span, soon after or just before it, and whether it speaks of it."""
    signals = np.zeros((4, len(rows)), np.float32)
    if span:
        days = index.day[rows]
        late, early = days - span.last.toordinal(), span.first.toordinal() - days
        signals[0] = (late <= 0) & (early <= 0)
        signals[1] = np.exp(-np.maximum(late, 0) / _DAYS_TO_TELL) * (early <= 0)
        signals[2] = np.exp(-np.maximum(np.maximum(early, late), 0) / 2)
        speaking, fit = _speaking_of(index, span)
        fits = np.zeros(len(index.alive), np.float32)
        np.maximum.at(fits, speaking, fit)
        signals[3] = fits[rows]
        signals[:3] *= days != UNDATED
    return signals


def by_time(index: LineIndex, query: Query, wanted: Flags, k: int) -> Rows:
    """The lines of the span that the query names which are nearest it in meaning, or that hold its words."""
    if not query.span:
        return NO_ROWS
    within = within_span(index, query.span) & wanted
    count = max(k, BY_TIME)
    rows = distinct(index.vectors.near(query.vector, within, count * _COMPARED_FOR_EACH))
    holders = query.holders.among(within)
    scores = index.vectors.cosines(rows, query.vector) - index.chatter[rows] * 0.2
    return np.concatenate(
        [rows[best(scores, count)], holders.rows[best(query.weights[holders.which], count // 2)]]
    )


def within_span(index: LineIndex, span: Span) -> Flags:
    """The lines that were said in the span, or that speak of it."""
    within = (index.day >= span.first.toordinal()) & (index.day <= span.last.toordinal())
    speaking, fit = _speaking_of(index, span)
    within[speaking[fit > 0.3]] = True
    return within


def _speaking_of(index: LineIndex, span: Span) -> tuple[Rows, Floats]:
    """The lines that name days of the span, and how much of what each names lies within it."""
    dates = index.dates[:, : index.dates_held]
    rows, firsts, lasts = dates[:, (dates[1] <= span.last.toordinal()) & (dates[2] >= span.first.toordinal())]
    shared = np.minimum(lasts, span.last.toordinal()) - np.maximum(firsts, span.first.toordinal()) + 1
    return rows, np.sqrt(shared / (lasts - firsts + 1), dtype=np.float32)
