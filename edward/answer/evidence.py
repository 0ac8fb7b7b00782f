"""How likely it is that a line answers a question. No measure here depends on how many lines a mind has."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import regex

from edward.answer.answer import Memory
from edward.answer.cues import Cue, Role, Terms, cover, terms_of
from edward.answer.inquiry import Inquiry
from edward.answer.passages import Passage, day_said, passage_of, shows
from edward.answer.stance import doer
from edward.language.languages import ENGLISH, stop_words
from edward.language.marks import Mark
from edward.language.question import Wants, asks
from edward.language.terms import COUNT_BITS, PACKED, terms
from edward.language.words import fold, is_unspaced, sentences, words
from edward.memory.arrays import best
from edward.memory.timeline import NONE
from edward.model import ASSISTANT, Line
from edward.models.embedder import Vectors

WEIGHTS = Path(__file__).with_name("weights") / "evidence.json"
WEIGHED = 6
BIAS, NAMED = "bias", "names a speaker"
_UNMISTAKABLE = (Wants.AGE, Wants.ORIGIN)
_SHORT, _SHORT_UNSPACED = 4, 12
_FIT = "fit of the words it lacks"
_ASKS_OF_OWN_DEED = regex.compile(r"(?:when |how many times )?(?:did|have) (?:i|we) ")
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
    found, vector_of = [], cache(lambda text: memory.embedder.embed([text])[0])
    for turn in turns[: len(rows)]:
        passage = turn.passage
        if _is_ruled_out(inquiry, turn):
            continue
        others = sorted(hit.cosine for hit in inquiry.hits if hit.row != passage.row) or [0.1]
        standing = {"stands out": min(turn.cosine - others[len(others) // 2], 0.4)}
        signs = shared | standing | _word_signs(inquiry, turn) | _speaker_signs(inquiry, turn) | {_FIT: 0.0}
        if inquiry.language != ENGLISH or passage.line.reading.language != ENGLISH:
            found.append(Evidence(passage, signs, _by_words(inquiry, turn)))
        # The last sign needs the embedder and can only lower a belief, so it is left until it could matter.
        elif judge.belief(signs) >= 0:
            signs[_FIT] = _topic_fit(memory, inquiry, turn, vector_of)
            found.append(Evidence(passage, signs, judge.belief(signs)))
    return found


def line_terms(line: Line) -> Terms:
    return frozenset((np.frombuffer(line.reading.terms, PACKED) >> COUNT_BITS).tolist())


def _is_ruled_out(inquiry: Inquiry, turn: Turn) -> bool:
    """What no likeness in meaning can make up for."""
    question, line, sentence = inquiry.question, turn.passage.line, turn.passage.sentence
    if asks(sentence) or any(
        cue.is_contradicted(turn.passage.understood if cue.word.endswith("'s") else turn.held)
        for cue in inquiry.cues
    ):
        return True
    if question.wants in _UNMISTAKABLE and not shows(question.wants, line.text, line):
        return True
    if any(_is_anothers(cue, question.plain, sentence) for cue in inquiry.cues if cue.role == Role.THING):
        return True
    if inquiry.query.speakers or not _ASKS_OF_OWN_DEED.match(question.plain):
        return False
    who = None if _FIRST_PERSON.search(sentence) else doer(sentence)
    if who and not cover(inquiry.cues, terms_of(who, line.reading.language)):
        return True
    return _in_span(inquiry, line) < 0


def _is_anothers(cue: Cue, asked: str, sentence: str) -> bool:
    """Whether the question says "my birthday" and the sentence "Hana's birthday"."""
    if f"my {cue.word}" not in asked or f"my {cue.word}" in (said := fold(sentence)):
        return False
    owner = said.partition(f"'s {cue.word}")
    return bool(owner[1]) and not regex.search(r"\b(?:it|that|there|here|today|year|week)$", owner[0])


def _topic_fit(memory: Memory, inquiry: Inquiry, turn: Turn, vector_of: Callable[[str], Vectors]) -> float:
    """The word "study" fits "a place to read law", where "live" does not fit "works at a bank"."""
    said = turn.held | turn.prompt
    lacking = [cue.word for cue in inquiry.cues if cue.role != Role.LIGHT and cue.terms.isdisjoint(said)]
    if not lacking or len(inquiry.cues) > _SHORT:  # a long question has enough other signs
        return 0.0
    cosine = memory.index.vectors.cosines(np.array([turn.passage.row]), vector_of(" ".join(lacking)))[0]
    return min(float(cosine) - 0.3, 0.0) * 3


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
    near = turn.held | turn.prompt | turn.earlier | turn.later
    lacks = [(cue, 1 - cue.likeness(near)) for cue in cues]
    typed = wants in (Wants.CLOCK, Wants.DURATION, Wants.NUMBER, Wants.PLACE, Wants.AGE)
    said = passage.understood | turn.prompt
    met = {cue.role for cue, lack in lacks if lack < 0.4}
    only_the_name = met == {Role.NAME} and any(cue.role not in (Role.NAME, Role.LIGHT) for cue in cues)
    things = [lack for cue, lack in lacks if cue.role == Role.THING]
    swapped = _swapped(inquiry, passage.sentence, near)
    unrelated = [cue for cue, lack in lacks if lack > 0.7]
    return {
        "meaning": turn.cosine,
        "words in one sentence": cover(cues, said),
        "words with its neighbours": cover(cues, near),
        "words matched": math.log1p(
            len({cue.role == Role.NAME or cue.word for cue in cues if cue.likeness(said) == 1})
        ),
        "lacks a name": max((lack for cue, lack in lacks if cue.role == Role.NAME), default=0.0),
        "lacks a relative": max((lack for cue, lack in lacks if cue.rivals), default=0.0),
        "lacks a thing": max(
            (lack * cue.share for cue, lack in lacks if cue.role == Role.THING), default=0.0
        ),
        "lacks the last thing named": things[-1] if things and len(cues) <= _SHORT else 0.0,
        "nothing like a word": sum(cue.share for cue in unrelated if cue.role == Role.OTHER),
        "only the name": float(only_the_name),
        "another word in its place": max((cue.share for cue in swapped), default=0.0),
        "another thing in its place": float(any(cue.role in (Role.THING, Role.NAME) for cue in swapped)),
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


def _swapped(inquiry: Inquiry, sentence: str, held: Terms) -> list[Cue]:
    """The cues that the line has another word for: "email password" against "wifi password"."""
    stops, by_word = stop_words(ENGLISH), {cue.word: cue for cue in inquiry.cues}
    said = [word for word in words(sentence) if word not in ("the", "a", "an", "my")]
    theirs = list(pairwise(zip(said, terms(said, ENGLISH), strict=True)))
    asked = [word for word in words(inquiry.question.plain) if word not in ("the", "a", "an", "my")]
    found = []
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
                found.append(lacking)
    return found


def _by_words(inquiry: Inquiry, turn: Turn) -> float:
    """The embedder reads only English, so in other languages the words alone decide."""
    cues, line, held = inquiry.cues, turn.passage.line, turn.held | turn.prompt
    if inquiry.query.speakers and not inquiry.is_subject(line):
        return -1.0
    if any((cue.rivals or cue.role == Role.NAME) and cue.likeness(held) < 1 for cue in cues):
        return -1.0
    # In Chinese, two characters in a row are a word, and the one before "where" is the verb asked about.
    lacking = {cue.word for cue in cues if is_unspaced(cue.word) and cue.terms.isdisjoint(held)}
    pairs = pairwise(inquiry.question.plain.replace("在哪", "…"))
    if len(cues) <= _SHORT_UNSPACED and any(
        one in lacking and (two in lacking or two == "…") for one, two in pairs
    ):
        return -1.0
    matched = sum(not cue.terms.isdisjoint(held) for cue in cues)
    # The more words agree, the less it matters that a long question has others.
    needed = max(0.7 - 0.05 * matched, 0.35)
    return (cover(cues, held) - needed + 0.1 * min(_in_span(inquiry, line), 0)) * 10
