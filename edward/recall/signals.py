"""What the ranker is told about each candidate. No signal depends on a speaker's name or on a data set."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from edward.language.languages import ENGLISH
from edward.language.marks import Mark
from edward.memory.arrays import Flags, Floats, Rows, distinct
from edward.memory.index import LineIndex
from edward.memory.timeline import NONE
from edward.recall.candidates import Candidates, term_strength
from edward.recall.cues import time_signals
from edward.recall.query import Query
from edward.recall.wording import Asks

OWN = 2  # a candidate's own place in its window
_ADJACENT = [1, 3]
_BESIDE = [0, 1, 3, 4]
_MARK_BITS = np.array([mark.value for mark in Mark], np.int32)[:, None]
_ASKS_BITS = np.array([asks.value for asks in Asks])
_CALLS_FOR = (
    (Asks.AMOUNT, Mark.NUMBER),
    (Asks.WHEN, Mark.TIME | Mark.DURATION),
    (Asks.NAME, Mark.NAME),
    (Asks.ADVICE, Mark.TASTE),
    (Asks.PAST | Asks.AMOUNT, Mark.NEWS),
)
_CALLS_FOR_BITS = [(asks.value, mark.value) for asks, mark in _CALLS_FOR]
_SELF_SHARE = 0.5
_AS_SUBJECT = r"(?:{})(?:['’]s\b| (?:is|was|has|had|will|\w+ed|(?!th|its|w?hat|how)\w+s)\b)"
_MANY_CANDIDATES = 80
_TINY = 1e-6
_MAIN_WORD = 0.1


@dataclass(frozen=True, slots=True)
class Signals:
    table: Floats  # a row for each signal and a column for each candidate
    groups: dict[str, int]  # how many of the rows, in order, each group of signals has
    setting: Floats  # what is the same for all candidates
    theirs: Flags  # by or about someone whom the query names
    vectors: Floats  # of each candidate's first piece
    cosine: Floats
    held: Floats  # a row for each candidate and a column for each word of the query
    matched: Floats
    related: Floats
    around: Floats


class _Matches:
    """How well each candidate and its neighbours match. Each array has a row for each place in the window."""

    def __init__(self, index: LineIndex, query: Query, window: Rows) -> None:
        # Slot 0 stands for every line outside the windows.
        lines = distinct(window[window != NONE])
        slot_of = np.zeros(len(index.alive), np.int32)
        slot_of[lines] = np.arange(1, len(lines) + 1)
        slots = slot_of[window]

        # Two ways to weigh the query's words, each summing to 1.
        self.rarity = query.weights / (query.weights.sum() + _TINY)
        self.importance = query.weights * query.pulls
        self.importance /= self.importance.sum() + _TINY

        strength, likeness = _word_matches(index, query, slot_of, len(lines) + 1)
        bm25 = strength @ self.importance
        self.bm25 = (bm25 / (bm25.max() + _TINY))[slots]
        self.similar = (likeness @ self.importance)[slots]
        self.likeness, self.held = likeness[slots], np.sign(strength[slots[OWN]])

        vectors, cosines = index.vectors.compare(lines, query.target)
        self.vectors = vectors.take(slots[OWN], axis=0)
        self.cosine = index.vectors.cosines(window[OWN], query.vector)
        self.aimed = cosines[slots[OWN]]  # the cosine with the query's target
        self.top = self.aimed.max()
        floor = min(self.aimed.mean(), self.top - 0.1)
        closeness = ((cosines - floor) / (self.top - floor)).clip(-1, 1.5)
        closeness[0] = -1
        self.close = closeness[slots]


def measure(index: LineIndex, query: Query, candidates: Candidates, directions: Floats) -> Signals:
    """`directions` point towards lines that get asked about, and towards stated preferences."""
    rows, window = candidates.rows, candidates.window
    match = _Matches(index, query, window)
    bm25, similar, close = match.bm25[OWN], match.similar[OWN], match.close[OWN]
    matched, related = match.held @ match.rarity, match.likeness[OWN] @ match.rarity
    language, understood = query.wording.languages[0], query.is_understood
    other_language = index.language[rows] != index.languages.numbers.get(language, -1)
    mapped = index.language[rows] != index.languages.numbers.get(ENGLISH, -1)
    marks, chatter, there = index.marks[window], index.chatter[window], window != NONE
    asking = (marks & Mark.ASKS.value) > 0
    theirs, others = _speaker(index, query, window)
    turns = (index.speaker[window[_ADJACENT]] != index.speaker[rows]) & there[_ADJACENT]
    best_word = (match.held * match.importance).max(axis=1, initial=0)
    near = slice(OWN - 1, OWN + 2)
    lengths = (np.log1p(np.minimum(index.length[window[near]], 200)) - 3) * there[near]
    length = lengths[1]
    pauses = np.log1p(np.abs(index.time[window[_ADJACENT]] - index.time[rows])) / 6 * there[_ADJACENT]
    memorable, preference = (
        directions @ match.vectors.T if query.has_default_model else np.zeros((2, len(rows)))
    )
    groups: dict[str, Sequence[ArrayLike]] = {
        "words": [bm25, matched, matched - matched.max(), matched > 0.999, best_word],
        "synonyms": [related, similar, similar - similar.max()],
        "meaning": [
            *((match.cosine - match.cosine.max()) * 3, match.cosine * 2 * understood),
            *(close, (match.aimed - match.top) * 3, match.aimed * 2 * understood),
        ],
        "language": [other_language, other_language * close, mapped],
        "neighbours": _neighbours(match, asking[OWN - 1]),
        "commonness": [match.vectors @ (np.full(len(rows), 3 / len(rows), np.float32) @ match.vectors)],
        "main words": _main_words(match),
        "kind of statement": [memorable, preference, preference * query.wording.question.for_advice],
        "moment": _moments(index, query, rows, close, match.importance),
        "speaker": [theirs, others, chatter[OWN], chatter[OWN - 1], *turns],
        "time": [*time_signals(index, query.span, rows)],
        "kind of answer": _kind_of_answer(query, marks[OWN], chatter[OWN]),
        "form": [*((marks[OWN] & _MARK_BITS) > 0), *lengths, *asking[_ADJACENT], *there[_BESIDE], *pauses],
    }
    setting = [
        *((query.wording.asks.value & _ASKS_BITS) > 0),
        language != ENGLISH,
        not understood,
        np.count_nonzero(other_language) / len(rows),
        length.sum() / len(rows),
        np.log1p(len(query.words)) - 1.5,
        match.rarity @ query.heard,
        match.top * understood,
        match.cosine.max() * understood,
        matched.max(),
        bool(query.speakers),
        chatter[OWN].any(),
        query.span is not None,
        np.log(min(len(rows), _MANY_CANDIDATES) / _MANY_CANDIDATES) / 2,
    ]
    return Signals(
        groups={name: len(group) for name, group in groups.items()},
        table=np.array([signal for group in groups.values() for signal in group], np.float32),
        setting=np.array(setting, np.float32),
        theirs=theirs > 0,
        vectors=match.vectors,
        cosine=match.cosine,
        held=match.held,
        matched=matched,
        related=related,
        around=match.likeness[OWN - 1 : OWN + 2].max(axis=0) @ match.rarity,
    )


def _main_words(match: _Matches) -> list[Floats]:
    """The match of the worst matched word that matters, and of the chief word in the line and its window."""
    if not len(match.importance):
        return [np.ones_like(match.cosine), np.zeros_like(match.cosine), np.zeros_like(match.cosine)]
    chief = match.likeness[:, :, match.importance.argmax()]
    worst = (match.likeness[OWN] + (match.importance < _MAIN_WORD)).min(axis=1, initial=1)
    return [worst, chief[OWN], chief.max(axis=0)]


def _neighbours(match: _Matches, prompted: Flags) -> list[Floats]:
    """An answer rarely repeats the question's words, but the lines around it do."""
    with_before, with_after = np.maximum(match.likeness[OWN], match.likeness[_ADJACENT])
    widened = [with_before, with_after, np.maximum(with_before, with_after), match.likeness.max(axis=0)]
    return [
        *match.close[_BESIDE],
        *match.bm25[_BESIDE],
        *match.similar[_BESIDE],
        *(np.array(widened) @ match.importance - match.similar[OWN]),
        prompted * match.close[OWN - 1],
        prompted * match.similar[OWN - 1],
    ]


def _kind_of_answer(query: Query, marks: NDArray[np.int32], chatter: Flags) -> list[Flags]:
    """Whether each line has what the question calls for: a number for "how many", a time for "when"."""
    asks = query.wording.asks.value
    suits = [(marks & (mark if asks & asked else 0)) > 0 for asked, mark in _CALLS_FOR_BITS]
    return [*suits, chatter & bool(asks & Asks.ASSISTANT.value)]


def _word_matches(
    index: LineIndex, query: Query, slot_of: NDArray[np.int32], slots: int
) -> tuple[Floats, Floats]:
    """For each slot and word: how strongly the line has the word, and its likest word's likeness."""
    holders, synonyms = query.holders, query.synonyms
    strength = np.zeros((slots, len(query.words)), np.float32)
    inside = slot_of[holders.rows].nonzero()[0]
    rows = holders.rows[inside]
    strength[slot_of[rows], holders.which[inside]] = term_strength(holders.counts[inside], index.length[rows])
    likeness = np.sign(strength)
    inside = slot_of[synonyms.rows].nonzero()[0]
    cells = slot_of[synonyms.rows[inside]] * len(query.words) + synonyms.which[inside]
    np.maximum.at(likeness.ravel(), cells, synonyms.likeness[inside])
    return strength, likeness


def _moments(index: LineIndex, query: Query, rows: Rows, close: Floats, weights: Floats) -> list[Floats]:
    """For each candidate's Moment: its closest line, its words, its share of close lines, its size."""
    timeline, holders = index.timeline, query.holders
    moments = timeline.moment_of[rows].astype(np.intp)
    numbers = distinct(moments)
    slot_of = np.full(timeline.moments_made, len(numbers))
    slot_of[numbers] = np.arange(len(numbers))
    own = slot_of[moments]
    cells = slot_of[timeline.moment_of[holders.rows]] * len(weights) + holders.which
    uses = np.bincount(cells, minlength=(len(numbers) + 1) * len(weights)).reshape(len(numbers) + 1, -1)[:-1]
    sizes = np.array([len(timeline.moments[number].rows) for number in numbers.tolist()])
    worded = (uses / (uses + 0.7 + sizes[:, None] / 60)) @ weights
    closest = np.full(len(numbers), -1, np.float32)
    np.maximum.at(closest, own, close)
    mass = np.bincount(own, np.exp(3 * close))
    return [
        each[own]
        for each in (
            closest,
            worded,
            worded - worded.max(),
            mass / mass.max(),
            np.log(sizes.clip(max=40)) / 3,
        )
    ]


def _speaker(index: LineIndex, query: Query, window: Rows) -> Floats:
    """Whether a line is by or about someone whom the query names, or else by someone that it does not."""
    named = np.zeros(len(index.speakers.numbers), np.bool_)
    named[[index.speakers.numbers[speaker] for speaker in query.speakers]] = True
    by = named[index.speaker[window[OWN - 1 : OWN + 2]]]
    mentioned = np.zeros(len(index.alive), np.bool_)
    mentioned[query.mentions] = True
    about = mentioned[window[OWN]] & ~by[1]
    # Next to a line of theirs, a person's name is mostly a form of address, unless a verb follows it.
    if about.any() and (doubtful := about & (by[0] | by[2])).any():
        names = "|".join(map(re.escape, query.wording.names))
        subject, lines = re.compile(_AS_SUBJECT.format(names), re.IGNORECASE), index.timeline.lines
        about[doubtful] = [
            bool(subject.search(lines[row].text, 0, 400)) for row in window[OWN, doubtful].tolist()
        ]
    theirs = by[1] | about
    others = ~theirs & bool(query.speakers)
    if query.speakers or Asks.SELF not in query.wording.asks or not query.wording.selves:
        return np.array([theirs, others], np.float32)
    # Others also speak of the one who asks, so "I" counts for less than a name.
    named[[index.speakers.numbers[speaker] for speaker in query.wording.selves]] = True
    others = ~named[index.speaker[window[OWN]]] & ~index.chatter[window[OWN]]
    return np.array([theirs, others * _SELF_SHARE], np.float32)
