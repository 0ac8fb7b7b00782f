"""The first time, the last time and how many times: every line with the question's words is weighed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from functools import reduce
from typing import NamedTuple

import numpy as np
import regex

from edward.answer.answer import Answer, Memory, Quote
from edward.answer.cues import Cue, Role, Terms, terms_of, topic_at
from edward.answer.facts import unsure
from edward.answer.inquiry import Inquiry
from edward.answer.judge import Weighed
from edward.answer.phrasing import MOST_LISTED, cited, day_said, listed, span_words, within
from edward.answer.stance import Stance, clause_of, doer, stance
from edward.language.dates import event_day
from edward.language.marks import Mark
from edward.language.question import Order, Wants
from edward.language.words import fold, sentences
from edward.memory.arrays import Rows
from edward.model import Line, Span
from edward.plural import counted
from edward.recall.excerpt import excerpt

MOST_READ = 1_000
OTHERS_SHOWN = 5
_LINE_CHARS = 900
_SAME_ACT = 0.7
_MAY_BE_ANOTHER = 0.3
_ASKS_OF_MEETING = regex.compile(r"\b(?:see|seen|saw|meet|met)\b")
_MEETS = regex.compile(
    r"\b(?:with|see|seen|seeing|saw|me+t|meeting|visit\w*|came|(?:stopp|dropp|popp)ed|into|stayed|joined"
    r"|hosted|watched|took|picked|and i|at \w+['’]s|here|over|round)\b",
    regex.IGNORECASE,
)
_FROM_AFAR = regex.compile(
    r"\b(?:call(?:ed)?|phoned?|text(?:ed)?|e-?mail(?:ed)?|zoom|rang)\b", regex.IGNORECASE
)


class Match(NamedTuple):
    quote: Quote
    stance: Stance


def matches(memory: Memory, inquiry: Inquiry) -> Iterator[Match]:
    """Each sentence that has the question's words and tells of its span, with what it makes of them."""
    span, cues = inquiry.question.span, _needed_cues(inquiry)
    for row in _rows(memory, inquiry, cues).tolist():
        line = memory.line(row)
        for sentence in sentences(excerpt(line, inquiry.query, _LINE_CHARS)):
            if not _has_all(cues, terms_of(sentence, line.reading.language)):
                continue
            dates = [day for day in line.reading.dates if day.phrase in sentence]
            happened = (dates and event_day(sentence, dates, topic_at(cues, sentence))) or day_said(line)
            if not span or (happened and _falls_in(happened, span)):
                yield Match(Quote(line, sentence, happened), _stance(inquiry, cues, line, sentence))


def answer_by_occasions(inquiry: Inquiry, matched: list[Match], weighed: Sequence[Weighed]) -> Answer | None:
    """None when the judge is left to answer: no line has the question's words, or a rate is asked for."""
    question = inquiry.question
    if "how often" in question.plain or not (matched or question.wants == Wants.TIMES):
        return None
    counts = Counter(match.stance for match in matched)
    parts = [f"{counts[kind]:,} {kind.value}" for kind in Stance if kind != Stance.DONE and counts[kind]]
    aside = f"\nSet aside: {', '.join(parts)}." * bool(parts)
    if not (occasions := _by_day([match.quote for match in matched if match.stance == Stance.DONE])):
        return unsure(
            inquiry, weighed, f"I am not sure: no line says plainly that it happened{within(question.span)}."
        )
    if question.order and question.wants != Wants.TIMES:
        return _first_or_last(inquiry, occasions, weighed, aside)
    rows, shown = listed(inquiry.head, occasions) + aside, tuple(occasions[:MOST_LISTED])
    if question.wants == Wants.DAY:
        short = ", ".join(span_words(quote.happened) for quote in shown if quote.happened)
        return Answer("answered", f"{short}.\n{rows}", shown, short)
    times = counted(len(occasions), "time") if occasions[1:] else "once"
    needed = _needed_cues(inquiry)
    doubtful = [
        each
        for each in weighed
        if each.fits >= _MAY_BE_ANOTHER and not _has_all(needed, each.candidate.passage.terms)
    ]
    if doubtful:
        return unsure(
            inquiry, weighed, f"I am not sure: I counted {times}, but other lines may tell of more."
        )
    return Answer("answered", f"At least {times}{within(question.span)}:\n{rows}", shown, str(len(occasions)))


def _first_or_last(
    inquiry: Inquiry, occasions: list[Quote], weighed: Sequence[Weighed], aside: str
) -> Answer | None:
    dated, is_first = [quote for quote in occasions if quote.happened], inquiry.question.order == Order.FIRST
    if not dated:
        return None
    chosen, *others = (dated if is_first else dated[::-1])[: OTHERS_SHOWN + 1]
    short = span_words(chosen.happened) if chosen.happened else ""
    if inquiry.question.wants != Wants.DAY:
        # "The last book I read" is the span that the reader marks in that line.
        spans = (each.candidate for each in weighed if each.candidate.sentence.line.id == chosen.line.id)
        if not (span := next(spans, None)):
            return None
        short, chosen = span.short, span.quote
    text = f"{short}.\n{cited(inquiry.head, chosen)}"
    text += f"\n{'After' if is_first else 'Before'} that:\n{listed(inquiry.head, others)}" * bool(others)
    return Answer("answered", text + aside, (chosen, *others), short)


def _needed_cues(inquiry: Inquiry) -> list[Cue]:
    """The cues that a line must have. "The last book I read" needs only its verb."""
    kind = regex.search(
        r"\bthe (?:first|last|latest|most recent) (\w+) (?:that )?\w+ \w", inquiry.question.plain
    )
    cues = [cue for cue in inquiry.cues if cue.role != Role.KIND and not (kind and cue.word == kind[1])]
    return [cue for cue in cues if cue.role != Role.LIGHT] or cues or inquiry.cues


def _by_day(quotes: list[Quote]) -> list[Quote]:
    """One quotation for each day, oldest first. "Last week" adds nothing to a day of that week."""
    kept: list[Quote] = []
    days: set[date] = set()
    dated = [(quote.happened, quote) for quote in quotes if quote.happened]
    for (first, last, _), quote in sorted(dated, key=lambda pair: pair[0].last - pair[0].first):
        if first not in days and (first == last or not any(first <= day <= last for day in days)):
            days.add(first)
            kept.append(quote)
    kept.sort(key=lambda quote: quote.happened or ())
    return kept + list({quote.line.id: quote for quote in quotes if not quote.happened}.values())


def _rows(memory: Memory, inquiry: Inquiry, cues: list[Cue]) -> Rows:
    index, span = memory.index, inquiry.question.span

    def holding(cue: Cue) -> Rows:
        alike = [term for term, likeness in cue.synonyms.items() if likeness >= _likeness_needed(cue)]
        rows: Rows = np.unique(index.postings.find([*cue.terms, *alike]).rows)
        return rows

    rows: Rows = reduce(np.intersect1d, map(holding, cues)) if cues else np.empty(0, np.intp)
    rows = rows[memory.wanted[rows] & ~index.chatter[rows] & (index.marks[rows] & Mark.MACHINE.value == 0)]
    if span:
        rows = rows[index.day[rows] >= span.first.toordinal()]
    rows = rows[index.time[rows].argsort(kind="stable")]
    nearest: Rows = rows[-MOST_READ:] if inquiry.question.order == Order.LAST else rows[:MOST_READ]
    return nearest


def _has_all(cues: list[Cue], held: Terms) -> bool:
    return all(cue.likeness(held) >= _likeness_needed(cue) for cue in cues)


def _likeness_needed(cue: Cue) -> float:
    """A verb of like meaning will do. A name or a thing must be the same."""
    return _SAME_ACT if cue.role == Role.OTHER else 1.0


def _falls_in(happened: Span, span: Span) -> bool:
    shared = min(happened.last, span.last) - max(happened.first, span.first)
    return shared.days >= 0 and shared * 2 >= min(happened.last - happened.first, span.last - span.first)


def _stance(inquiry: Inquiry, needed: list[Cue], line: Line, sentence: str) -> Stance:
    clause, topic = clause_of(sentence, needed)
    cues, who = inquiry.cues, doer(clause)
    an_act = all(cue.role in (Role.LIGHT, Role.OTHER) for cue in cues)
    found = stance(line, sentence, clause, topic, of_an_act=an_act)
    if found != Stance.DONE:
        return found
    asked_of = who and any(cue.likeness(terms_of(who, line.reading.language)) == 1 for cue in cues)
    names_subject = who and fold(who) in inquiry.query.wording.names
    if not names_subject and inquiry.subjects and ((who and not asked_of) or not inquiry.is_subject(line)):
        return Stance.ANOTHERS
    of_a_person = any(cue.role in (Role.NAME, Role.THING) for cue in cues)
    met = _MEETS.search(sentence) and not _FROM_AFAR.search(clause)
    if of_a_person and _ASKS_OF_MEETING.search(inquiry.question.plain) and not met:
        return Stance.MENTIONED
    return Stance.DONE
