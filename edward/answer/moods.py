"""Questions about how someone felt, answered from the mood that each line was stored with."""

import numpy as np
import regex

from edward.answer.answer import Answer, Memory, Quote
from edward.answer.days import own_rows
from edward.answer.inquiry import Inquiry
from edward.answer.phrasing import day_said, listed, shortened, span_words, within
from edward.language.mood_words import mood_words
from edward.language.question import Wants, asks_how_it_felt
from edward.memory.arrays import Rows, best
from edward.model import Span, Vad
from edward.plural import counted
from edward.profile.moods import Days, felt_rows

SHOWN = 4
_FELT = 0.08  # how far a line must lean toward a feeling to show it
_ASKS_FOR_A_STRETCH = regex.compile(
    r"\bwhen\b.*\b(?:(?:un)?happiest|saddest|worst|most (?:happy|sad|depressed))"
)
_OF_FEELING = regex.compile(
    r"feel\w*|felt|mood|mo(?:st|ments?)|memor\w+|life|made|makes?|making|like|overall|on"
)


def answer_by_mood(memory: Memory, inquiry: Inquiry) -> Answer | None:
    """None if the question has a topic besides the feeling: then a line has to say it."""
    wording, question = inquiry.query.wording, inquiry.question
    if not (wording.mood or asks_how_it_felt(question)) or question.wants == Wants.YES_OR_NO:
        return None
    if not all(cue.word in wording.mood_words or _OF_FEELING.fullmatch(cue.word) for cue in inquiry.cues):
        return None
    rows = own_rows(memory, inquiry, question.span)
    leanings = memory.index.vad[rows] - 0.5
    if not wording.mood:
        return _overall(memory, inquiry, rows) if len(rows) else _nothing_felt(inquiry)
    if _ASKS_FOR_A_STRETCH.search(question.plain) and (
        stretch := _stretch(memory, inquiry, wording.mood[0] < 0)
    ):
        return stretch
    felt = leanings @ np.array(wording.mood, np.float32) / np.linalg.norm(wording.mood)
    named = [cue.terms for cue in inquiry.cues if cue.word in wording.mood_words]
    says_so = np.isin(rows, memory.index.postings.find([term for terms in named for term in terms]).rows)
    felt = np.where(says_so & (felt > 0), felt + 2 * _FELT, felt)
    top = [place for place in best(felt, SHOWN) if felt[place] >= max(_FELT, felt.max() * 0.65)]
    if not (quotes := _quotes(memory, rows[top])):
        return _nothing_felt(inquiry)
    day = quotes[0].happened if question.wants == Wants.DAY else None
    lead = f"{span_words(day)}, going by" if day else "Going by"
    text = f"{lead} the mood of what was said{within(question.span)}:\n{listed(memory.head, quotes)}"
    return Answer("answered", text, tuple(quotes), span_words(day) if day else quotes[0].text)


def _stretch(memory: Memory, inquiry: Inquiry, low: bool) -> Answer | None:
    """A low is a low run of days, and not one noisy line."""
    span = inquiry.question.span
    rows = felt_rows(memory.index, memory.head, span)
    found = (
        []
        if inquiry.query.speakers
        else Days(memory.index, rows[memory.wanted[rows]]).stretches(low=low, most=1)
    )
    if not found:
        return None
    [stretch] = found
    quotes = _quotes(memory, np.array(stretch.rows, np.intp))
    short = span_words(Span(stretch.first, stretch.last))
    lead = f"{short} was your {'lowest' if low else 'highest'} stretch"
    return Answer("answered", f"{lead}{within(span)}:\n{listed(memory.head, quotes)}", tuple(quotes), short)


def _overall(memory: Memory, inquiry: Inquiry, rows: Rows) -> Answer:
    if not inquiry.question.span:
        days = memory.index.day[rows]
        rows = rows[days >= days.max() - 14]
    vads = memory.index.vad[rows]
    quotes = _quotes(memory, rows[best(np.abs(vads[:, 0] - 0.5), SHOWN)])
    period = within(inquiry.question.span) or " from the last two weeks written of"
    short = mood_words(Vad(*vads.mean(axis=0).tolist()))
    lead = f"On the whole {short}, going by {counted(len(rows), 'line')}"
    return Answer("answered", f"{lead}{period}:\n{listed(memory.head, quotes)}", tuple(quotes), short)


def _quotes(memory: Memory, rows: Rows) -> list[Quote]:
    return [Quote(line, shortened(line.text), day_said(line)) for line in map(memory.line, rows.tolist())]


def _nothing_felt(inquiry: Inquiry) -> Answer:
    return Answer("unknown", f"I don't know: no line shows that{within(inquiry.question.span)}.")
