"""What must hold whatever the fitted ranker thinks. Each rule adds to, or reorders, its scores."""

from collections.abc import Callable, Iterable

import numpy as np

from edward.language.marks import Mark
from edward.memory.arrays import NO_ROWS, Flags, Floats, Rows, best
from edward.memory.index import LineIndex
from edward.memory.timeline import NONE
from edward.recall.candidates import Candidates
from edward.recall.cues import time_signals, within_span
from edward.recall.query import Query
from edward.recall.signals import OWN, Signals

BY_MOOD = 30
_MOOD_ALONE = 40
_MOOD_WITH_WORDS = 4
_LEAST_TOPIC_PULL = 0.12
_CLEARLY_FELT = 0.1
_IDLE_WORDS = 0.3
_MAIN_WORDS = 0.6
_NEARER = 0.05
_FAR_NEARER = 0.12
_NAMED_AMONG = 5
_SIGNIFICANT_AMONG = 2000
_SAYS_LITTLE = (Mark.JUNK | Mark.MACHINE | Mark.ENDS_ASKING).value


def apply_rules(
    index: LineIndex,
    query: Query,
    candidates: Candidates,
    signals: Signals,
    scores: Floats,
    rules: Iterable[str] | None = None,
) -> tuple[Floats, dict[str, Floats]]:
    """The final scores, and what each rule that applied added."""
    added = {}
    for name in RULES if rules is None else rules:
        changed = RULES[name](index, query, candidates, signals, scores)
        if changed is not scores:
            added[name], scores = changed - scores, changed
    return scores, added


def answers_cue(index: LineIndex, query: Query, rows: Rows) -> Flags:
    """The lines that a query asks for by something other than a topic: a time, a mood or their own text."""
    answers = np.isin(rows, query.verbatim) if len(query.verbatim) else np.zeros(len(rows), np.bool_)
    if query.wording.about_me:
        answers |= np.isin(rows, _significant_lines(index, query, rows))
    elif query.wording.mood and _names_no_topic(query):
        answers |= _felt(index, query, rows) > _CLEARLY_FELT
    elif query.span and _names_no_topic(query):
        answers |= _of_the_span(index, query, rows)
    return answers


def by_mood(index: LineIndex, query: Query, wanted: Flags, k: int) -> Rows:
    """The lines that most have the feeling which the query names."""
    if not query.wording.mood:
        return NO_ROWS
    rows = (wanted & within_span(index, query.span) if query.span else wanted).nonzero()[0]
    return rows[best(_felt(index, query, rows), max(k, BY_MOOD))]


def by_significance(index: LineIndex, query: Query, wanted: Flags, k: int) -> Rows:
    """For "what do you know about me?", the user's most significant line in each of several Moments."""
    return _significant_lines(index, query, wanted.nonzero()[0])[:k] if query.wording.about_me else NO_ROWS


def _significant_lines(index: LineIndex, query: Query, rows: Rows) -> Rows:
    own = np.isin(index.speaker[rows], [index.speakers.numbers[name] for name in query.wording.selves])
    rows = rows[own & (index.marks[rows] & _SAYS_LITTLE == 0)]
    rows = rows[best(index.significance[rows], _SIGNIFICANT_AMONG)]
    firsts = np.unique(index.timeline.moment_of[rows], return_index=True)[1]
    significant: Rows = rows[np.sort(firsts)]
    return significant


def _felt(index: LineIndex, query: Query, rows: Rows) -> Floats:
    """How far each line leans the way of the query's mood. Only the person asked about counts."""
    felt: Floats = (index.vad[rows] - 0.5) @ np.array(query.wording.mood, np.float32)
    asked = query.speakers or query.wording.selves
    theirs = (
        np.isin(index.speaker[rows], [index.speakers.numbers[name] for name in asked])
        if asked
        else ~index.chatter[rows]
    )
    return np.where(theirs, felt, np.minimum(felt, 0))


def _names_no_topic(query: Query) -> bool:
    """As with "what did I do yesterday?" and "when was I happiest?"."""
    pulls = zip(query.words, query.pulls.tolist(), strict=True)
    return all(pull < _LEAST_TOPIC_PULL or word in query.wording.mood_words for word, pull in pulls)


def _lead(scores: Floats, leaders: Flags) -> Floats:
    """Puts `leaders` ahead of the rest, in the order that they had."""
    if leaders.all() or not leaders.any():
        return scores
    short = scores[~leaders].max() + 0.5 - scores[leaders].min()
    return scores + leaders * short if short > 0.5 else scores


def _of_the_span(index: LineIndex, query: Query, rows: Rows) -> Flags:
    said_then, _, _, speaks_of_then = time_signals(index, query.span, rows)
    within: Flags = (said_then > 0) | (speaks_of_then > 0.5)
    return within


def _mood(index: LineIndex, query: Query, candidates: Candidates, _: Signals, scores: Floats) -> Floats:
    if not query.wording.mood:
        return scores
    weight = _MOOD_ALONE if _names_no_topic(query) else _MOOD_WITH_WORDS
    return scores + _felt(index, query, candidates.rows) * weight


def _span_first(index: LineIndex, query: Query, candidates: Candidates, _: Signals, scores: Floats) -> Floats:
    if not (query.span and _names_no_topic(query)):
        return scores
    return _lead(scores, _of_the_span(index, query, candidates.rows))


def _significant_first(
    index: LineIndex, query: Query, candidates: Candidates, _: Signals, scores: Floats
) -> Floats:
    if not query.wording.about_me:
        return scores
    rows = candidates.rows
    significant = np.isin(rows, _significant_lines(index, query, rows))
    return np.where(significant, scores.max() + 1 + index.significance[rows], scores)


def _match_first(
    index: LineIndex, query: Query, candidates: Candidates, signals: Signals, scores: Floats
) -> Floats:
    """A statement that clearly matches never loses to a line that only has the right form or neighbours."""
    if query.span or query.wording.mood or query.wording.about_me:
        return scores
    first = int(scores.argmax())
    is_reply = index.marks[candidates.window[OWN - 1, first]] & Mark.ASKS.value
    if signals.related[first] > _IDLE_WORDS or (is_reply and signals.around[first] > _IDLE_WORDS):
        return scores
    importance, nearer = query.weights * query.pulls, signals.cosine - signals.cosine[first]
    matches = (signals.held @ importance > _MAIN_WORDS * importance.sum()) & (nearer > _NEARER)
    if not signals.related[first]:
        matches |= (signals.related > _IDLE_WORDS) & (nearer > _FAR_NEARER)
    matches &= index.marks[candidates.rows] & Mark.ENDS_ASKING.value == 0
    return _lead(scores, matches) if np.count_nonzero(matches) == 1 else scores


def _named_first(_: LineIndex, __: Query, ___: Candidates, signals: Signals, scores: Floats) -> Floats:
    """If others fill the first places, the named person's best line leads, unless it is idle."""
    theirs = signals.theirs & (signals.related > _IDLE_WORDS)
    if signals.theirs[best(scores, _NAMED_AMONG)].any() or not theirs.any():
        return scores
    return _lead(scores, theirs & (scores == scores[theirs].max()))


def _own_text_first(
    index: LineIndex, query: Query, candidates: Candidates, _: Signals, scores: Floats
) -> Floats:
    """The lines that are the query lead, and of those the ones typed exactly so."""
    if not len(query.verbatim):
        return scores
    rows = candidates.rows
    same = np.isin(rows, query.verbatim)
    typed = np.zeros(len(rows), np.bool_)
    typed[same] = [index.timeline.lines[row].text == query.text for row in rows[same].tolist()]
    return _lead(scores, typed if typed.any() else same)


def _fix_first(
    index: LineIndex, _: Query, candidates: Candidates, signals: Signals, scores: Floats
) -> Floats:
    """Whoever brings an error that was pasted before wants the reply that it got."""
    first = int(scores.argmax())
    row, reply = candidates.window[OWN : OWN + 2, first].tolist()
    pasted = index.marks[row] & Mark.MACHINE.value and not index.chatter[row] and signals.matched[first] > 0.5
    if not pasted or reply == NONE or not index.chatter[reply]:
        return scores
    return _lead(scores, candidates.rows == reply)


RULES: dict[str, Callable[[LineIndex, Query, Candidates, Signals, Floats], Floats]] = {
    "mood": _mood,
    "in the span": _span_first,
    "person named": _named_first,
    "clear match": _match_first,
    "significance": _significant_first,
    "own text": _own_text_first,
    "reply to an error": _fix_first,
}
