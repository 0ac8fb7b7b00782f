"""Gathers, cheaply, the few lines that are worth a close look."""

from dataclasses import dataclass

import numpy as np

from edward.language.marks import Mark
from edward.memory.arrays import Flags, Floats, Rows, best, distinct
from edward.memory.index import LineIndex
from edward.memory.timeline import NONE
from edward.recall.query import Query

BY_SIGNS = 2000
COMPARED_FOR_EACH = 3
BY_MEANING = 50
BY_WORDS = 50
WITH_NEIGHBOURS = 12
WITH_REPLIES = 4
CHATTER_SHARE = 0.3
TASTE_SHARE = 0.3
MINORITY = 0.25
SYNONYM_SHARE = 0.5
SATURATION = 1.2
USUAL_LENGTH = 30
_STATED_TASTE = (Mark.FIRST_PERSON | Mark.TASTE).value


@dataclass(frozen=True, slots=True)
class Candidates:
    rows: Rows
    window: Rows  # five arrays: for each candidate, the two rows before it, its own, and the two after
    seen: Flags  # the lines that exist for this search
    wanted: Flags  # those of them that pass the filters


def term_strength(counts: Rows, lengths: Floats) -> Floats:
    """BM25's worth of a term in a line; 1 for one use in a line of the usual length."""
    damping = SATURATION * (0.6 + 0.4 / USUAL_LENGTH * lengths)
    times = counts.astype(np.float32)
    strength: Floats = times * (SATURATION + 1) / (times + damping)
    return strength


def gather(index: LineIndex, query: Query, seen: Flags, wanted: Flags, cued: Rows, k: int) -> Candidates:
    """The best by words and by meaning, their neighbours, and the lines that a time or a mood calls up."""
    scale = max(1.0, k / BY_MEANING)
    found = [cued, query.verbatim[-k:]]
    for among in (wanted, *_named_minority(index, query, wanted)):
        by_words = _by_words(index, query, among, int(BY_WORDS * scale))
        by_meaning = _by_meaning(index, query, among, scale)
        leaders = np.concatenate([by_words[:WITH_NEIGHBOURS], by_meaning[:WITH_NEIGHBOURS]])
        window = _window(index, leaders, seen)
        # In a chat, the answer may come several messages after the line that names the subject.
        further = _window(index, window[-1, np.arange(len(leaders)) % WITH_NEIGHBOURS < WITH_REPLIES], seen)
        found += [by_words, by_meaning, window[1:].ravel(), further[3:].ravel()]
    rows = distinct(np.concatenate(found))
    rows = rows[wanted[rows]]
    if len(rows) < k:  # long lines took all the places among the nearest pieces
        rows = distinct(np.concatenate([rows, wanted.nonzero()[0][-k:]]))
    return Candidates(rows, _window(index, rows, seen), seen, wanted)


def _named_minority(index: LineIndex, query: Query, wanted: Flags) -> list[Flags]:
    """The lines of the speakers that the query names, if the others' lines would crowd them out."""
    if not 0 < sum(index.speakers.lines[name] for name in query.speakers) < index.size * MINORITY:
        return []
    return [wanted & np.isin(index.speaker, [index.speakers.numbers[name] for name in query.speakers])]


def _by_words(index: LineIndex, query: Query, wanted: Flags, count: int) -> Rows:
    holders, synonyms, weights = query.holders, query.synonyms, query.weights
    exact = weights[holders.which] * term_strength(holders.counts, index.length[holders.rows])
    near = (
        weights[synonyms.which]
        * synonyms.likeness**2
        * SYNONYM_SHARE
        * term_strength(np.ones(1, np.intp), index.length[synonyms.rows])
    )
    scores = np.bincount(np.concatenate([holders.rows, synonyms.rows]), np.concatenate([exact, near]))
    rows = ((scores > 0) & wanted[: len(scores)]).nonzero()[0]
    chatter = index.chatter[rows]
    if not chatter.any():
        return rows[best(scores[rows], count)]
    # An assistant says so much that it would crowd out everyone else, so it has a share of its own.
    others, talk = rows[~chatter], rows[chatter]
    talk_count = max(int(count * CHATTER_SHARE), count - len(others))
    rows = np.concatenate([others[best(scores[others], count)], talk[best(scores[talk], talk_count)]])
    return rows[best(scores[rows], len(rows))]


def _by_meaning(index: LineIndex, query: Query, wanted: Flags, scale: float) -> Rows:
    """People's lines first, then an assistant's, then likes and dislikes, which bear on far-off topics."""
    near = index.vectors.near(query.target, wanted, int(BY_SIGNS * scale))
    chatter = index.chatter[near]
    people, talk = near[~chatter], near[chatter]
    tastes = people[index.marks[people] & _STATED_TASTE == _STATED_TASTE]
    talk_share = max(CHATTER_SHARE, 1 - len(people) / BY_MEANING / scale)
    found = []
    for rows, share in ((people, 1.0), (talk, talk_share), (tastes, TASTE_SHARE)):
        count = int(BY_MEANING * scale * share)
        if len(rows) > count:
            rows = distinct(rows[: count * COMPARED_FOR_EACH])
            rows = rows[best(index.vectors.cosines(rows, query.target), count)]
        found.append(rows)
    return np.concatenate(found)


def _window(index: LineIndex, rows: Rows, seen: Flags) -> Rows:
    timeline = index.timeline
    window = np.empty((5, len(rows)), np.intp)
    window[2] = rows
    for step, nearer, further in ((timeline.before, 1, 0), (timeline.after, 3, 4)):
        window[nearer] = np.where(rows == NONE, NONE, step[rows])
        window[further] = np.where(window[nearer] == NONE, NONE, step[window[nearer]])
    window[~seen[window]] = NONE
    return window
