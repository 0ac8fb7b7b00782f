"""Questions that name a time and no topic: "what did I do yesterday?"."""

import numpy as np
import regex

from edward.answer.answer import Answer, Memory, Quote
from edward.answer.inquiry import Inquiry
from edward.answer.phrasing import day_said, listed, shortened, span_words, within
from edward.language.marks import Mark
from edward.language.words import sentences
from edward.memory.arrays import Rows
from edward.model import Span
from edward.plural import counted

SHOWN = 12
_NO_TOPIC = regex.compile(
    r"do|doing|done|spend|go|get|got|went|happen\w*|plan\w*|schedul\w+|coming|summar\w+|recap|wr[io]te"
    r"|writing|notes?|say"
    r"|talk\w*|discuss\w*|chat\w*|told|like|gemacht|passiert|hice|pasó|fait|passé|qu'\w+|[干聊说谈讨论话题]+"
)
_LEFT_OUT = (Mark.JUNK | Mark.MACHINE | Mark.ENDS_ASKING).value
_ASKS_OF_TALK = regex.compile(r"\b(?:talk|discuss|chat|ask|say|said|tell|told|write|wrote)|[聊说谈]")


def names_only_a_time(inquiry: Inquiry) -> bool:
    return bool(inquiry.question.span) and all(_NO_TOPIC.fullmatch(cue.word) for cue in inquiry.cues)


def answer_by_day(memory: Memory, inquiry: Inquiry, span: Span) -> Answer:
    of_talk = _ASKS_OF_TALK.search(inquiry.question.plain) is not None
    rows = _rows(memory, inquiry, span, of_talk)
    read = rows.tolist()
    if len(rows) > SHOWN:
        # A long span has too many lines to read, and its digest's main events stand for it.
        said_then = np.intersect1d(rows, own_rows(memory, inquiry, span, 0)).tolist()
        read = memory.main(said_then or read, SHOWN) or read[:SHOWN]
    quotes = [quote for row in read if (quote := _told(memory, row, span, of_talk))]
    if not quotes:
        return Answer("unknown", f"I don't know: memory holds nothing for that time{within(span)}.")
    quotes.sort(key=lambda quote: (quote.happened or (), quote.line.at, quote.line.seq))
    some = f", {len(quotes)} of {counted(len(rows), 'line')}" if len(rows) > SHOWN else ""
    text = f"{span_words(span)}{some}:\n{listed(memory.head, quotes, under=span)}"
    return Answer("answered", text, tuple(quotes), shortened(" ".join(quote.text for quote in quotes)))


def own_rows(memory: Memory, inquiry: Inquiry, span: Span | None, left_out: int = _LEFT_OUT) -> Rows:
    """The lines that the person asked about said within a span."""
    index = memory.index
    own = memory.wanted & ~index.chatter & (index.marks & left_out == 0)
    if span:
        own &= (index.day >= span.first.toordinal()) & (index.day <= span.last.toordinal())
    if inquiry.subjects:
        own &= np.isin(index.speaker, [index.speakers.numbers[name] for name in inquiry.subjects])
    return np.flatnonzero(own)


def _rows(memory: Memory, inquiry: Inquiry, span: Span, of_talk: bool) -> Rows:
    if of_talk:
        return own_rows(memory, inquiry, span, Mark.JUNK.value)
    speaking, firsts, lasts = memory.index.dates[:, : memory.index.dates_held]
    of_then = speaking[(firsts >= span.first.toordinal()) & (lasts <= span.last.toordinal())]
    return np.union1d(
        own_rows(memory, inquiry, span), np.intersect1d(of_then, own_rows(memory, inquiry, None))
    )


def _told(memory: Memory, row: int, span: Span, of_talk: bool) -> Quote | None:
    """What a line tells of the span. One that speaks only of other days tells nothing."""
    line = memory.line(row)
    said, dates = day_said(line), () if of_talk else line.reading.dates
    parts = sentences(line.text[:4000]) or [line.text]
    for named in dates:
        if span.first <= named.first and named.last <= span.last:
            start = next((place for place, part in enumerate(parts) if named.phrase in part), 0)
            return Quote(line, shortened(" ".join(parts[start : start + 3])), named)
    past = [named.phrase for named in dates if said and named.last < said.first]
    if len(parts) == 1 and past:
        return None
    return Quote(line, shortened(line.text), said)
