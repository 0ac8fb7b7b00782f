"""The first time, the last time, how many times and which: every match is read, and grouped by its day."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import reduce

import numpy as np
import regex

from edward.answer.answer import Answer, Memory, Quote
from edward.answer.cues import Cue, Role, terms_of
from edward.answer.evidence import Evidence
from edward.answer.inquiry import Inquiry
from edward.answer.passages import Passage, day_said, days_in, named_day, sentences_near, shortened
from edward.answer.phrasing import MOST_LISTED, cited, listed, span_words, within
from edward.answer.stance import Stance, clause_of, doer, stance
from edward.language.marks import Mark
from edward.language.question import Order, Wants
from edward.language.words import fold
from edward.memory.arrays import Rows
from edward.model import Line, Span
from edward.plural import counted

MOST_READ = 3_000
OTHERS_SHOWN = 5
ROW_CHARS = 140
_SAME_ACT = 0.7
_ASKS_OF_MEETING = regex.compile(r"\b(?:see|seen|saw|meet|met)\b")
_MEETS = regex.compile(
    r"\b(?:with|see|seen|seeing|saw|me+t|meeting|visit\w*|came|(?:stopp|dropp|popp)ed|into|stayed"
    r"|joined|hosted"
    r"|watched|took|picked|and i|at \w+['’]s|here|over|round)\b",
    regex.IGNORECASE,
)
_FROM_AFAR = regex.compile(
    r"\b(?:call(?:ed)?|phoned?|text(?:ed)?|e-?mail(?:ed)?|zoom|rang)\b", regex.IGNORECASE
)
_STATED_TIMES = regex.compile(
    r"\b(?:twice|(?:\d+|three|four|five|six|seven|eight|nine|ten) times)\b", regex.IGNORECASE
)
_STATED_FIRST = regex.compile(r"\bfirst (?!\w+ (?:since|of|this))", regex.IGNORECASE)
_STATED_RATE = regex.compile(
    r"\b(?:every|each|daily|weekly|monthly|yearly|(?:an?|per) (?:day|week|month|year)|\w{3,6}days)\b",
    regex.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Match:
    quote: Quote
    stance: Stance


def answer_by_occasions(memory: Memory, inquiry: Inquiry, evidence: list[Evidence]) -> Answer | None:
    """None when no line has the question's words, or one states the answer outright."""
    if evidence and _is_stated(inquiry, evidence[0].passage):
        return None
    found = list(matches(memory, inquiry, needed_cues(inquiry)))
    if not found:
        return None
    question = inquiry.question
    done = [match.quote for match in found if match.stance == Stance.DONE]
    aside = _set_aside(found)
    if not done and evidence and "how often" in question.plain:
        return None
    if not done:
        return Answer(
            "unknown", f"I don't know: no line says that it happened{within(question.span)}.{aside}"
        )
    occasions = by_day(done)
    if question.wants == Wants.TIMES or not question.order:
        stated = [quote for quote in done if _STATED_TIMES.search(quote.text)][-1:]
        times = counted(len(occasions), "time") if occasions[1:] else "once"
        lead = f"At least {times}{within(question.span)}:\n"
        if stated:
            lead = f"{cited(memory, stated[0])}\nTold of on {counted(len(occasions), 'day')}:\n"
        return Answer(
            "answered", lead + listed(memory, occasions) + aside, (*stated, *occasions[:MOST_LISTED])
        )
    dated = [quote for quote in occasions if quote.happened] or occasions
    chosen, *others = (dated if question.order == Order.FIRST else dated[::-1])[: OTHERS_SHOWN + 1]
    text = f"{span_words(chosen.happened)}. " if chosen.happened else ""
    text += cited(memory, chosen)
    if others:
        text += f"\n{'After' if question.order == Order.FIRST else 'Before'} that:\n{listed(memory, others)}"
    return Answer("answered", text + aside, (chosen, *others))


def needed_cues(inquiry: Inquiry) -> list[Cue]:
    """The cues that a line must have. "The last book I read" needs only its verb."""
    kind = regex.search(
        r"\bthe (?:first|last|latest|most recent) (\w+) (?:that )?\w+ \w", inquiry.question.plain
    )
    cues = [cue for cue in inquiry.cues if cue.role != Role.KIND and not (kind and cue.word == kind[1])]
    return [cue for cue in cues if cue.role != Role.LIGHT] or cues or inquiry.cues


def matches(memory: Memory, inquiry: Inquiry, cues: list[Cue]) -> Iterator[Match]:
    """Each sentence that has all of `cues` and tells of the span, with what it makes of them."""
    span = inquiry.question.span
    for row in _rows(memory, inquiry, cues).tolist():
        line = memory.line(row)
        said = sentences_near(line, cues)
        for place, sentence in enumerate(said):
            held = terms_of(sentence, line.reading.language)
            if not all(cue.likeness(held) >= _likeness_needed(cue, cues) for cue in cues):
                continue
            clause, topic_at = clause_of(sentence, cues)
            happened = next(iter(days_in(line, clause)), None) or _day_of(line, said, place)
            if not span or (happened and _falls_in(happened, span)):
                quote = Quote(row, shortened(sentence, cues, ROW_CHARS), happened)
                yield Match(quote, _stance(inquiry, line, sentence, clause, topic_at))


def by_day(quotes: list[Quote]) -> list[Quote]:
    """One quotation for each day, oldest first. "Last week" adds nothing to a day of that week."""
    kept: list[Quote] = []
    days: set[date] = set()
    dated = [(quote.happened, quote) for quote in quotes if quote.happened]
    for (first, last, _), quote in sorted(dated, key=lambda pair: pair[0].last - pair[0].first):
        if first not in days and (first == last or not any(first <= day <= last for day in days)):
            days.add(first)
            kept.append(quote)
    kept.sort(key=lambda quote: quote.happened or ())
    return kept + list({quote.row: quote for quote in quotes if not quote.happened}.values())


def _is_stated(inquiry: Inquiry, passage: Passage) -> bool:
    if inquiry.question.order == Order.FIRST:
        return _STATED_FIRST.search(passage.sentence) is not None
    return "how often" in inquiry.question.plain and bool(
        _STATED_RATE.search(passage.quote(inquiry.cues).text)
    )


def _rows(memory: Memory, inquiry: Inquiry, cues: list[Cue]) -> Rows:
    index, span = memory.index, inquiry.question.span

    def holding(cue: Cue) -> Rows:
        kin = [term for term, likeness in cue.kin.items() if likeness >= _likeness_needed(cue, cues)]
        rows: Rows = np.unique(index.postings.find([*cue.terms, *kin]).rows)
        return rows

    rows: Rows = reduce(np.intersect1d, map(holding, cues)) if cues else np.empty(0, np.intp)
    rows = rows[inquiry.seen[rows] & ~index.chatter[rows] & (index.marks[rows] & Mark.MACHINE.value == 0)]
    if span:
        rows = rows[index.day[rows] >= span.first.toordinal()]
    rows = rows[index.time[rows].argsort(kind="stable")]
    nearest: Rows = rows[-MOST_READ:] if inquiry.question.order == Order.LAST else rows[:MOST_READ]
    return nearest


def _likeness_needed(cue: Cue, cues: list[Cue]) -> float:
    """A verb of like meaning will do, where another cue pins the topic down."""
    return _SAME_ACT if cue.role == Role.OTHER and len(cues) > 1 else 1.0


def _day_of(line: Line, said: list[str], place: int) -> Span | None:
    named = named_day(line, said, place)
    if named and (named.phrase in said[place] or named.last <= line.at.date()):
        return named
    return day_said(line)


def _falls_in(happened: Span, span: Span) -> bool:
    shared = min(happened.last, span.last) - max(happened.first, span.first)
    return shared.days >= 0 and shared * 2 >= min(happened.last - happened.first, span.last - span.first)


def _stance(inquiry: Inquiry, line: Line, sentence: str, clause: str, topic_at: int) -> Stance:
    cues, who = inquiry.cues, doer(clause)
    an_act = all(cue.role in (Role.LIGHT, Role.OTHER) for cue in cues)
    found = stance(line, sentence, clause, topic_at, of_an_act=an_act)
    if found != Stance.DONE:
        return found
    asked_of = who and any(cue.likeness(terms_of(who, line.reading.language)) == 1 for cue in cues)
    names_subject = who and fold(who) in inquiry.query.wording.names
    if not names_subject and inquiry.subjects and ((who and not asked_of) or not inquiry.is_subject(line)):
        return Stance.ANOTHERS
    of_a_person = any(cue.role == Role.NAME or cue.rivals for cue in cues)
    met = _MEETS.search(sentence) and not _FROM_AFAR.search(clause)
    if of_a_person and _ASKS_OF_MEETING.search(inquiry.question.plain) and not met:
        return Stance.MENTIONED
    return Stance.DONE


def _set_aside(found: list[Match]) -> str:
    counts = Counter(match.stance for match in found)
    parts = [f"{counts[kind]:,} {kind.value}" for kind in Stance if kind != Stance.DONE and counts[kind]]
    return f"\nSet aside: {', '.join(parts)}." if parts else ""
