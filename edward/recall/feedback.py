"""The second pass's signals: how each candidate stands to the best lines of the first pass.

They find what the query's own words miss: the reply to a good line, another line on the same subject, and
the later line that updates it.
"""

import numpy as np

from edward.language.marks import Mark
from edward.memory.arrays import Floats, Rows, best
from edward.memory.index import UNDATED, LineIndex
from edward.memory.timeline import NONE
from edward.recall.candidates import Candidates

GROUPS = {
    "first pass": 2,
    "neighbours' scores": 12,
    "likeness to the best": 3,
    "order in time": 7,
    "nearness in time": 3,
    "same kind of value": 3,
}
_LEADERS = 6
_REACH = 4
_SCORE_RANGE = 8
_SOFTNESS = 1.5
_SAME_TIME_SECONDS = 3600
_NEAR_SECONDS = np.array([120, 86_400, 14 * 86_400], np.float32)[:, None, None]
_LEAST_SQUARE = 1e-3  # below it, lines are all the same and only rounding differs
_KINDS = np.array([Mark.NUMBER, Mark.NAME, Mark.TIME], np.int32)[:, None]


def feedback(index: LineIndex, candidates: Candidates, vectors: Floats, scores: Floats) -> Floats:
    """A row for each signal of `GROUPS`, and a column for each candidate."""
    rows, leaders = candidates.rows, best(scores, _LEADERS)
    behind = scores - scores[leaders[0]]
    odds = np.exp(behind / _SOFTNESS)
    trust = odds[leaders] / odds[leaders].sum()
    standing = np.maximum(1 + behind / _SCORE_RANGE, 0)
    by_row = np.zeros(len(index.alive), np.float32)
    by_row[rows] = standing
    before = _earlier_rows(index, candidates)
    beside = by_row[np.concatenate([before, candidates.window[3:]])]
    replies_to = beside[:_REACH] * (index.marks[before] & Mark.ASKS.value > 0)

    # Each of these has a row for each leader. A leader is not compared with itself.
    others = leaders[:, None] != np.arange(len(rows))
    meaning = _shared_meaning(vectors, leaders) * others
    moments, times, dated = index.timeline.moment_of[rows], index.time[rows], index.day[rows] != UNDATED
    after = (times - times[leaders, None]).astype(np.float32) * (dated & dated[leaders, None])
    later, earlier = after > _SAME_TIME_SECONDS, after < -_SAME_TIME_SECONDS
    together = (moments == moments[leaders, None]) & others
    alike = np.maximum(meaning, 0)
    kinds = (index.marks[rows] & _KINDS) > 0
    order = times.argsort(kind="stable")
    odds_before = np.empty(len(rows), np.float32)
    odds_before[order] = odds[order].cumsum()
    return np.array(
        [
            *(standing * 2, odds),
            *(*beside, *replies_to[:2], replies_to.max(axis=0)),
            *(together[0], trust @ together, trust @ (together & (rows > rows[leaders, None]))),
            *(meaning[0], trust @ meaning * 2, meaning.max(axis=0)),
            *(later[0], later[0] * alike[0], trust @ later, trust @ earlier),
            *(trust @ (later * alike) * 2, trust @ (earlier * alike) * 2, odds_before / odds.sum()),
            *(trust @ (others * np.exp(-np.minimum(np.abs(after) / _NEAR_SECONDS, 30))) * 2),
            *(kinds * (kinds[:, leaders] @ trust)[:, None]),
        ],
        np.float32,
    )


def _earlier_rows(index: LineIndex, candidates: Candidates) -> Rows:
    """For each candidate, the rows before it in its Moment, the nearest first."""
    rows = [candidates.window[1], candidates.window[0]]
    while len(rows) < _REACH:
        rows.append(np.where(rows[-1] == NONE, NONE, index.timeline.before[rows[-1]]))
    return np.array(rows)


def _shared_meaning(vectors: Floats, leaders: Rows) -> Floats:
    """Cosines of unit vectors, without the part that all candidates share."""
    centre = np.full(len(vectors), 1 / len(vectors), np.float32) @ vectors
    along, square = vectors @ centre, centre @ centre
    lengths = np.sqrt(np.maximum(1 - 2 * along + square, _LEAST_SQUARE))
    products = vectors[leaders] @ vectors.T - along - along[leaders, None] + square
    cosines: Floats = products / (lengths * lengths[leaders, None])
    return cosines
