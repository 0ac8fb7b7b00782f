"""What the judge knows of a candidate: first by itself, then beside the others."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import regex

from edward.answer.candidates import Candidate, own_day
from edward.answer.cues import Terms, cover
from edward.answer.inquiry import Inquiry
from edward.answer.passages import Passage, Sentence
from edward.answer.values import CHANGE, FIRST_PERSON, NUMBER, SECOND_PERSON, shape_of
from edward.language.languages import ENGLISH
from edward.language.question import Kind, Wants
from edward.language.words import words
from edward.memory.arrays import Floats
from edward.model import ASSISTANT

Signals = dict[str, Floats]  # by name, a number for each candidate

_NUMERIC = (Wants.NUMBER, Wants.CLOCK, Wants.DURATION, Wants.AGE, Wants.TIMES)
_ASKS_FOR_DIGITS = regex.compile(r"\b(?:code|pin|dose|rate|rent|fee|cost|limit|year|pay|paid|port|date)\b")
_NO_NUMBER = regex.compile(r"^\D+$")


def own_signals(inquiry: Inquiry, candidates: Sequence[Candidate]) -> Signals:
    shared = _of_question(inquiry)
    passages = {each.passage for each in candidates}
    of_passage = {passage: _of_passage(inquiry, passage) for passage in passages}
    rows = [
        shared | of_passage[each.passage] | _of_sentence(inquiry, each) | _of_value(inquiry, each)
        for each in candidates
    ]
    signals = {name: np.array([row[name] for row in rows], np.float32) for name in rows[0]}
    for name in ("margin", "bearing", "cosine", "passage cover"):
        signals[f"{name} behind"] = signals[name].max() - signals[name]
    return signals


def relations(candidates: Sequence[Candidate]) -> Signals:
    """How each candidate, a row, stands to each other one, a column."""

    def table(relation: Callable[[Candidate, Candidate], float]) -> Floats:
        return np.array([[relation(one, other) for other in candidates] for one in candidates], np.float32)

    shapes = {each: shape_of(each.short) or _NO_NUMBER for each in candidates}
    times = np.array([each.time for each in candidates])
    vectors = np.array([each.passage.vector for each in candidates])
    changes = np.array([bool(CHANGE.search(each.passage.text)) for each in candidates])
    apart = table(lambda one, other: one.sentence.line is not other.sentence.line)
    agrees = table(Candidate.agrees_with)
    later = (times[:, None] > times) * (1 - agrees)
    shaped = later * table(lambda new, old: bool(shapes[old].search(f"a {new.short}")))
    elsewhere = later * table(lambda new, old: new.passage is not old.passage)
    alike = elsewhere * (vectors @ vectors.T).clip(0)
    naming = elsewhere * table(lambda new, old: not old.value.isdisjoint(new.passage.terms))
    replaces = (2 * shaped + 3 * alike + naming + elsewhere * changes[:, None]) / 6
    return {
        "support": agrees * apart,
        "rival": 1 - agrees,
        "earlier rival": later,
        "later rival": later.T,
        "shaped like the earlier": shaped,
        "like the earlier": alike,
        "names the earlier": naming,
        "named later": naming.T,
        "replaces": replaces**2,
        "is replaced": replaces.T**2,
    }


def _of_question(inquiry: Inquiry) -> dict[str, float]:
    question, cues = inquiry.question, inquiry.cues
    return {
        "bias": 1.0,
        "asks when": question.kind == Kind.WHEN,
        "asks yes or no": question.kind == Kind.YES_OR_NO,
        "asks for several": question.kind in (Kind.LIST, Kind.SUM, Kind.COUNT),
        "asks of the past": question.past,
        "asks for the earlier": question.earlier,
        "names a speaker": bool(inquiry.query.speakers),
        "in another language": inquiry.language != ENGLISH,
        "never heard": sum(cue.share for cue in cues if not cue.heard),
    }


def _of_passage(inquiry: Inquiry, passage: Passage) -> dict[str, float]:
    cues, hit, held = inquiry.cues, passage.hit, passage.terms
    return {
        "rank": math.log1p(passage.rank) / 2,
        "score behind": (inquiry.hits[0].score - hit.score) * 4,
        "cosine": hit.cosine * 2,
        "is later": passage.is_later,
        "passage cover": cover(cues, held),
        "lacks a word heard elsewhere": sum(
            cue.share * (1 - cue.likeness(held)) for cue in cues if cue.heard
        ),
        "tells of a change": bool(CHANGE.search(passage.text)),
    }


def _of_sentence(inquiry: Inquiry, candidate: Candidate) -> dict[str, float]:
    sentences, marking, line = candidate.passage.sentences, candidate.marking, candidate.sentence.line
    bearings = [marking.bearing(each.start, each.end) for each in sentences] if marking else [0.0]
    names_one = bool(inquiry.query.speakers)
    is_named = not set(words(candidate.sentence.text)).isdisjoint(inquiry.query.wording.names)

    others = [each for each in sentences if names_one and _is_anothers_own(inquiry, each)]
    anothers = [inquiry.covered_by(each.text, each.line) for each in others]
    return {
        "is not read": not marking,
        "bearing": candidate.bearing / 3,
        "bearing of the passage": max(bearings) / 3,
        "sentence cover": (covered := inquiry.covered_by(candidate.sentence.text, line)),
        "by the assistant": line.speaker == ASSISTANT and not inquiry.question.of_assistant,
        "by the subject": inquiry.is_subject(line),
        "by another than the one named": names_one and not inquiry.is_subject(line) and not is_named,
        "another of themselves": _is_anothers_own(inquiry, candidate.sentence),
        "another fits better": max(max(anothers, default=0) - covered, 0) ** 0.5 * 2,
        "in the span": _in_span(inquiry, candidate),
    }


def _is_anothers_own(inquiry: Inquiry, sentence: Sentence) -> bool:
    """Whether someone other than the one asked about says it of themselves."""
    line, text = sentence.line, sentence.text
    by_another = bool(inquiry.subjects) and not inquiry.is_subject(line) and line.speaker != ASSISTANT
    return by_another and bool(FIRST_PERSON.search(text)) and not SECOND_PERSON.search(text)


def _of_value(inquiry: Inquiry, candidate: Candidate) -> dict[str, float]:
    question, short, day = inquiry.question, candidate.short, candidate.day
    said, is_span = candidate.sentence.line.at.date(), candidate.score is not None
    asked = Terms().union(*(cue.terms for cue in inquiry.cues))
    wants_digits = question.wants in _NUMERIC or bool(_ASKS_FOR_DIGITS.search(question.plain))
    digits = bool(NUMBER.search(short)) and not day
    own = own_day(inquiry, candidate.sentence) if day else None
    return {
        "is a span": is_span,
        "score": (candidate.score or 0.0) / 6,
        "margin": candidate.margin / 6,
        "words": math.log1p(len(short.split())) * (not day),
        "repeats the question": len(candidate.value & asked) / len(candidate.value),
        "is a speaker": is_span and not candidate.marked and not day,
        "digits wanted and given": wants_digits and digits,
        "digits wanted, none given": wants_digits and not digits and not day,
        "name wanted and given": question.wants == Wants.NAME and short[:1].isupper(),
        "is no date": question.kind == Kind.WHEN and not day,
        "is the day said": bool(day and not day.phrase),
        "is the clause's date": bool(day and day == own),
        "the clause has another date": bool(day and own and day[:2] != own[:2]),
        "is ahead": bool(day and day.first > said),
        "is ahead, asked of the past": bool(day and day.first > said and question.past),
        "is not ahead, asked of the present": bool(day and day.first <= said and not question.past),
        "days": math.log1p((day.last - day.first).days) / 3 if day else 0.0,
    }


def _in_span(inquiry: Inquiry, candidate: Candidate) -> float:
    span, line = inquiry.question.span, candidate.sentence.line
    if not span or line.precision == "unknown":
        return 0.0
    said = line.at.date()
    if any(
        first <= span.last and span.first <= last
        for first, last, _ in ((said, said, ""), *line.reading.dates)
    ):
        return 1.0
    return 0.0 if 0 < (said - span.last).days < 14 else -1.0
