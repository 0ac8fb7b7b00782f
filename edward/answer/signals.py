"""What the judge knows of a candidate: first by itself, then beside the others."""

import math
from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_

import numpy as np
import regex

from edward.answer.candidates import Candidate, own_day
from edward.answer.cues import Role, Terms, cover, terms_of
from edward.answer.inquiry import Inquiry
from edward.answer.passages import Passage
from edward.answer.stance import Stance, clause_of, stance
from edward.answer.values import CHANGE, FIRST_PERSON, NUMBER, SECOND_PERSON, shape_of
from edward.language.languages import ENGLISH
from edward.language.lexicon import COMMON, FIRST_NAME, SURNAME, Word, word_info
from edward.language.question import Kind, Wants
from edward.language.words import words
from edward.memory.arrays import Floats
from edward.model import ASSISTANT

Signals = dict[str, Floats]  # by name, a number for each candidate

_NUMERIC = (Wants.NUMBER, Wants.CLOCK, Wants.DURATION, Wants.AGE, Wants.TIMES)
_ASKS_FOR_DIGITS = regex.compile(r"\b(?:code|pin|dose|rate|rent|fee|cost|limit|year|pay|paid|port|date)\b")
_PERSON = 18  # WordNet's file of nouns for people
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
    for name in ("margin", "cosine", "passage cover"):
        signals[f"{name} behind"] = signals[name].max() - signals[name]
    anothers = (signals["another of themselves"] * signals["cover with the one before"]).max()
    signals["another fits better"] = (
        (anothers - signals["sentence cover"]).clip(0) * signals["names a speaker"] * 3
    )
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
        "name never heard": any(cue.role == Role.NAME and not cue.heard for cue in cues),
    }


def _of_passage(inquiry: Inquiry, passage: Passage) -> dict[str, float]:
    cues, hit, held = inquiry.cues, passage.hit, passage.terms
    lacks = [(cue, 1 - cue.likeness(held)) for cue in cues]

    def lacking(*roles: Role) -> float:
        return max((lack for cue, lack in lacks if cue.role in roles), default=0.0)

    return {
        "rank": math.log1p(passage.rank) / 2,
        "score behind": (inquiry.hits[0].score - hit.score) * 4,
        "cosine": hit.cosine * 2,
        "words matched": hit.around,
        "is later": passage.is_later,
        "passage cover": cover(cues, held),
        "cues met": math.log1p(sum(lack == 0 for _, lack in lacks)),
        "lacks a name": lacking(Role.NAME),
        "lacks a thing": lacking(Role.THING),
        "lacks the kind": lacking(Role.KIND),
        "lacks a word heard elsewhere": sum(cue.share * lack for cue, lack in lacks if cue.heard),
        "tells of a change": bool(CHANGE.search(passage.text)),
    }


def _of_sentence(inquiry: Inquiry, candidate: Candidate) -> dict[str, float]:
    cues, passage, sentence = inquiry.cues, candidate.passage, candidate.sentence
    line, text, language = sentence.line, sentence.text, sentence.line.reading.language
    place = passage.sentences.index(sentence)
    before = passage.sentences[place - 1].text if place else ""
    held, prior = terms_of(text, language), terms_of(before, language)
    clause, topic = clause_of(text, cues)
    told = stance(line, text, clause, topic)
    is_named = not set(words(passage.text[sentence.start - len(before) : sentence.end])).isdisjoint(
        inquiry.query.wording.names
    )
    by_another = bool(inquiry.subjects) and not inquiry.is_subject(line) and line.speaker != ASSISTANT
    mine, yours = bool(FIRST_PERSON.search(text)), bool(SECOND_PERSON.search(text))
    return {
        "sentence cover": cover(cues, held),
        "cover with the one before": cover(cues, held | prior),
        "is the line found": line is passage.hit.line,
        "sentence contradicted": any(cue.is_contradicted(held) for cue in cues),
        "is planned": told == Stance.PLANNED,
        "is planned, asked of the past": told == Stance.PLANNED and inquiry.question.past,
        "is denied": told == Stance.DENIED,
        "by the assistant": line.speaker == ASSISTANT and not inquiry.question.of_assistant,
        "by the subject": inquiry.is_subject(line),
        "by another than the one named": by_another and not is_named and bool(inquiry.query.speakers),
        "another of themselves": by_another and mine and not yours,
        "in the span": _in_span(inquiry, candidate),
    }


def _of_value(inquiry: Inquiry, candidate: Candidate) -> dict[str, float]:
    question, short, day = inquiry.question, candidate.short, candidate.day
    said, is_read = candidate.sentence.line.at.date(), candidate.score is not None
    score = candidate.score or 0.0
    asked = Terms().union(*(cue.terms for cue in inquiry.cues))
    wants_digits = question.wants in _NUMERIC or bool(_ASKS_FOR_DIGITS.search(question.plain))
    digits = bool(NUMBER.search(short)) and not day
    named = short[:1].isupper() and not digits and not day
    head, known = _head(inquiry), [word_info(word) for word in words(short)] * (not day)
    wants_name = question.wants == Wants.NAME or head.sense == _PERSON
    listed = reduce(or_, (word.listed for word in known if word.capitalised != 1), 0)
    own = own_day(inquiry, candidate.sentence) if day else None
    return {
        "read": is_read,
        "score": score / 6,
        "margin": (score - candidate.no_answer) / 6,
        "words": math.log1p(len(short.split())) * (not day),
        "repeats the question": len(candidate.value & asked) / len(candidate.value),
        "is a speaker": is_read and not candidate.marked and not day,
        "digits wanted and given": wants_digits and digits,
        "digits wanted, none given": wants_digits and not digits and not day,
        "money": bool(regex.search(r"\p{Sc}", short)),
        "name wanted and given": wants_name and bool(named or listed & (FIRST_NAME | SURNAME)),
        "name wanted, none given": wants_name and not named and all(word.listed & COMMON for word in known),
        "first name not wanted": not wants_name and bool(listed & FIRST_NAME),
        "rare word": not digits and any(not word.listed & COMMON for word in known),
        "of the sense asked": bool(head.sense) and any(word.sense == head.sense for word in known),
        "is no date": question.kind == Kind.WHEN and not day,
        "is the day said": bool(day and not day.phrase),
        "is the clause's date": bool(day and day == own),
        "the clause has another date": bool(day and own and day[:2] != own[:2]),
        "is ahead": bool(day and day.first > said),
        "is ahead, asked of the past": bool(day and day.first > said and question.past),
        "is not ahead, asked of the present": bool(day and day.first <= said and not question.past),
        "days": math.log1p((day.last - day.first).days) / 3 if day else 0.0,
    }


def _head(inquiry: Inquiry) -> Word:
    """The noun that says what sort of thing is asked for: "which film", "my dentist"."""
    kinds = [cue for cue in inquiry.cues if cue.role == Role.KIND]
    is_copular = regex.match(r"what(?:'?s| is| was)\b|(?!wh|how)", inquiry.question.plain)
    return next((word_info(cue.word) for cue in (kinds or inquiry.cues * bool(is_copular))[-1:]), Word())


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
