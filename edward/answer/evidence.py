"""How likely it is that a line answers a question. No measure here depends on how many lines a mind has."""

import json
import math
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import regex

from edward.answer.answer import Memory
from edward.answer.cues import Role, Terms, cover, terms_of
from edward.answer.inquiry import Inquiry
from edward.answer.passages import Passage, asks, day_said, passage_of, shows
from edward.answer.question import Wants
from edward.language.marks import Mark
from edward.language.terms import COUNT_BITS, PACKED, terms
from edward.language.tongue import ENGLISH, stop_words
from edward.language.words import sentences, words
from edward.model import ASSISTANT, Line
from edward.recall.arrays import best
from edward.recall.timeline import NONE

WEIGHTS = Path(__file__).with_name("weights") / "evidence.json"
WEIGHED = 6
BIAS, NAMED = "bias", "names a speaker"
_UNMISTAKABLE = (Wants.AGE, Wants.ORIGIN)
_FIRST_PERSON = regex.compile(r"\b(?:i|my|we|our|me)\b", regex.IGNORECASE)
_SECOND_PERSON = regex.compile(r"\byour?\b", regex.IGNORECASE)


_CONTINUES = regex.compile(r"(?:he|she|his|her)\b", regex.IGNORECASE)
_SYMPATHY = regex.compile(
    r"\b(?:glad|happy|proud|sorry|thrilled|excited|hope|bet|sure|love)\b", regex.IGNORECASE
)
_REACTS = regex.compile(
    r"\W*(?:congrat|wow|awesome|great|nice|cool|good luck|sorry|oops|sounds|looks|must|what an?\b"
    r"|(?:that|those)\b.*\b(?:look|sound))",
    regex.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Turn:
    """A line in its conversation."""

    passage: Passage
    cosine: float
    held: Terms
    prompt: Terms  # of the question that it replies to, or the line that its "he" or "she" continues
    earlier: Terms
    later: Terms
    strength: float
    of_subject: bool | None


@dataclass(frozen=True, slots=True)
class Evidence:
    passage: Passage
    signs: dict[str, float]
    belief: float  # the log-odds that it answers, over those at which ask answers


@dataclass(frozen=True, slots=True)
class Judge:
    """Two logistic models, fitted by fitting/ask.py: for questions that name a speaker, and for the rest."""

    named: dict[str, float]
    unnamed: dict[str, float]

    def belief(self, signs: dict[str, float]) -> float:
        weights = self.named if signs[NAMED] else self.unnamed
        return sum(weight * signs[name] for name, weight in weights.items())


@cache
def fitted() -> Judge:
    held = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return Judge(held["named"], held["unnamed"])


def weigh(memory: Memory, inquiry: Inquiry, judge: Judge) -> list[Evidence]:
    """The best hits that could be answers, in recall's order."""
    cues = inquiry.cues
    rows = [hit.row for hit in inquiry.hits[:WEIGHED]]
    turns = [_turn(memory, inquiry, row) for row in rows + _rows_of_others(memory, inquiry, rows)]
    of_subject = max((turn.strength for turn in turns if turn.of_subject), default=0.0)
    of_another = max((turn.strength for turn in turns if turn.of_subject is False), default=0.0)
    shared = {
        "another person fits better": min(max(of_another - of_subject, 0.0), 0.8),
        "the subject fits better": min(max(of_subject - of_another, 0.0), 0.4) * bool(of_another),
        "never heard": sum(cue.share for cue in cues if not cue.heard),
        "a name never heard": float(any(cue.role == Role.NAME and not cue.heard for cue in cues)),
        "few cues": 1 / max(len(cues), 1),
        NAMED: float(bool(inquiry.query.speakers)),
        BIAS: 1.0,
    }
    found = []
    for turn in turns[: len(rows)]:
        passage = turn.passage
        if asks(passage.sentence) or any(cue.is_contradicted(turn.held) for cue in cues):
            continue
        if inquiry.question.wants in _UNMISTAKABLE and not shows(
            inquiry.question.wants, passage.line.text, passage.line
        ):
            continue
        others = sorted(hit.cosine for hit in inquiry.hits if hit.row != passage.row) or [0.1]
        standing = {"stands out": min(turn.cosine - others[len(others) // 2], 0.4)}
        signs = shared | standing | _word_signs(inquiry, turn) | _speaker_signs(inquiry, turn)
        english = inquiry.language == ENGLISH and passage.line.reading.language == ENGLISH
        found.append(Evidence(passage, signs, judge.belief(signs) if english else _by_words(inquiry, turn)))
    return found


def line_terms(line: Line) -> Terms:
    return frozenset((np.frombuffer(line.reading.terms, PACKED) >> COUNT_BITS).tolist())


def _rows_of_others(memory: Memory, inquiry: Inquiry, taken: list[int]) -> list[int]:
    """Other people's lines that best fit the question. Recall favours the subject's, and would hide them."""
    index, query = memory.index, inquiry.query
    if not inquiry.subjects or len(index.speakers.lines) < 2:
        return []
    numbers = [index.speakers.numbers[name] for name in inquiry.subjects]
    scores = np.bincount(query.holders.rows, (query.weights * query.pulls)[query.holders.which])
    rows = scores.nonzero()[0]
    rows = rows[~np.isin(index.speaker[rows], numbers) & ~index.chatter[rows]]
    by_meaning = [
        hit.row for hit in inquiry.hits if not (inquiry.is_subject(hit.line) or index.chatter[hit.row])
    ]
    return [
        row
        for row in dict.fromkeys(rows[best(scores[rows], 2)].tolist() + by_meaning[:2])
        if row not in taken
    ]


def _turn(memory: Memory, inquiry: Inquiry, row: int) -> Turn:
    timeline, line, cues = memory.index.timeline, memory.line(row), inquiry.cues

    def beside(other: int) -> Line | None:
        # One's own next note is as likely about something else, so only another's turn is context.
        there = other != NONE and inquiry.seen[other] and memory.line(other).speaker != line.speaker
        return memory.line(other) if there else None

    before, after = beside(timeline.before.item(row)), beside(timeline.after.item(row))
    prompt = Terms()
    if before and before.reading.marks & Mark.ASKS.value:
        prompt = terms_of(" ".join(filter(asks, sentences(before.text[-400:]))), before.reading.language)
    elif (last := timeline.before.item(row)) != NONE and inquiry.seen[last] and _CONTINUES.match(line.text):
        prompt = line_terms(memory.line(last))
    passage = passage_of(row, line, cues, inquiry.question.wants, prompt)
    cosine = float(memory.index.vectors.cosines(np.array([row]), inquiry.query.vector)[0])
    held, earlier, later = (line_terms(each) if each else Terms() for each in (line, before, after))
    strength = cosine + (cover(cues, held) + cover(cues, passage.understood | prompt)) / 2
    return Turn(
        passage, cosine, held, prompt, earlier, later, strength, _is_of_subject(inquiry, passage, prompt)
    )


def _is_of_subject(inquiry: Inquiry, passage: Passage, prompt: Terms) -> bool | None:
    """Whether the sentence tells of the person asked about or of another. None when it does not show."""
    sentence, own = passage.sentence, inquiry.is_subject(passage.line)
    if not inquiry.subjects or passage.line.speaker == ASSISTANT or inquiry.language != ENGLISH:
        return None
    mine, yours = _FIRST_PERSON.search(sentence), _SECOND_PERSON.search(sentence)
    if mine and not (yours and _SYMPATHY.search(sentence)):
        return own
    if yours or _REACTS.match(sentence):
        return not own
    return own if cover(inquiry.cues, prompt) > 0.3 else None


def _word_signs(inquiry: Inquiry, turn: Turn) -> dict[str, float]:
    cues, passage, wants = inquiry.cues, turn.passage, inquiry.question.wants
    near = turn.held | turn.earlier | turn.later
    lacks = [(cue, 1 - cue.likeness(near)) for cue in cues]
    needed = [cue for cue in cues if cue.role not in (Role.KIND, Role.LIGHT)]
    typed = wants in (Wants.CLOCK, Wants.DURATION, Wants.NUMBER, Wants.PLACE, Wants.AGE)
    said = passage.understood | turn.prompt
    unrelated = [cue for cue, lack in lacks if lack > 0.7]
    return {
        "meaning": turn.cosine,
        "words in one sentence": cover(cues, said),
        "words with its neighbours": cover(cues, near),
        "every needed word": float(bool(needed) and all(cue.likeness(said) == 1 for cue in needed)),
        "words matched": math.log1p(sum(not cue.terms.isdisjoint(said) for cue in cues)),
        "lacks a name": max((lack for cue, lack in lacks if cue.role == Role.NAME), default=0.0),
        "lacks a relative": max((lack for cue, lack in lacks if cue.rivals), default=0.0),
        "lacks a thing": max(
            (lack * cue.share for cue, lack in lacks if cue.role == Role.THING), default=0.0
        ),
        "nothing like a thing": float(any(cue.role == Role.THING for cue in unrelated)),
        "nothing like a word": sum(cue.share for cue in unrelated if cue.role == Role.OTHER),
        "only the name": float(
            len(cues) > 1 and all(cue.role == Role.NAME for cue, lack in lacks if lack < 0.6)
        ),
        "another word in its place": _swapped(inquiry, passage.sentence, near),
        "lacks what is asked for": float(typed and not shows(wants, passage.line.text[:4000], passage.line)),
        "has what is asked for": float(
            typed and wants != Wants.PLACE and shows(wants, passage.sentence, passage.line)
        ),
        "in the span": _in_span(inquiry, passage.line),
    }


def _speaker_signs(inquiry: Inquiry, turn: Turn) -> dict[str, float]:
    line, cues = turn.passage.line, inquiry.cues
    own, named = inquiry.is_subject(line), bool(inquiry.query.speakers)
    return {
        "by another": float(bool(inquiry.subjects) and not own and line.speaker != ASSISTANT),
        "tells of another": float(turn.of_subject is False),
        "replies to the question": cover(cues, turn.prompt),
        "echoes the turn before": named
        * own
        * cover(cues, turn.earlier - turn.prompt)
        * (not turn.of_subject),
    }


def _in_span(inquiry: Inquiry, line: Line) -> float:
    span, said = inquiry.question.span, day_said(line)
    if not span or not said:
        return 0.0
    if any(days.first <= span.last and span.first <= days.last for days in (said, *line.reading.dates)):
        return 1.0
    return 0.0 if 0 < (said.first - span.last).days < 14 else -1.0


def _swapped(inquiry: Inquiry, sentence: str, held: Terms) -> float:
    """The weight of a cue that the line has another word for: "email password" against "wifi password"."""
    stops, by_word = stop_words(ENGLISH), {cue.word: cue for cue in inquiry.cues}
    said = [word for word in words(sentence) if word not in ("the", "a", "an", "my")]
    theirs = list(pairwise(zip(said, terms(said, ENGLISH), strict=True)))
    asked = [word for word in words(inquiry.question.plain) if word not in ("the", "a", "an", "my")]
    worst = 0.0
    for pair in pairwise(map(by_word.get, asked)):
        for side in (0, 1):
            lacking, anchor = pair[side], pair[1 - side]
            if (
                not (lacking and anchor)
                or lacking.role in (Role.KIND, Role.LIGHT)
                or lacking.likeness(held) > 0.75
            ):
                continue
            if any(two[1 - side][1] in anchor.terms and two[side][0] not in stops for two in theirs):
                worst = max(worst, lacking.share)
    return worst


def _by_words(inquiry: Inquiry, turn: Turn) -> float:
    """The embedder reads only English, so in other languages the words alone decide."""
    cues, line, held = inquiry.cues, turn.passage.line, turn.held | turn.prompt
    if inquiry.query.speakers and not inquiry.is_subject(line):
        return -1.0
    if any((cue.rivals or cue.role == Role.NAME) and cue.likeness(held) < 1 for cue in cues):
        return -1.0
    matched = sum(not cue.terms.isdisjoint(held) for cue in cues)
    # The more words agree, the less it matters that a long question has others.
    needed = max(0.7 - 0.05 * matched, 0.35)
    return (cover(cues, held) - needed + 0.1 * min(_in_span(inquiry, line), 0)) * 10
