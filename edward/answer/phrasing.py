"""Dates and quotations, as an answer words them."""

from calendar import monthrange
from collections.abc import Sequence
from datetime import date

from edward.answer.answer import Quote
from edward.language.dates.lexicon import MONTHS
from edward.model import Head, Line, Span

MOST_LISTED = 40
QUOTE_CHARS = 320


def day_words(day: date) -> str:
    return f"{day.day} {_month(day)} {day.year}"


def span_words(span: Span) -> str:
    first, last, _ = span
    if first == last:
        return day_words(first)
    if first == date.min:
        return f"up to {day_words(last)}"
    if last == date.max:
        return f"from {day_words(first)}"
    whole = first.day == 1 and last.day == monthrange(last.year, last.month)[1]
    if whole and (first.year, first.month, last.month) == (last.year, 1, 12):
        return str(first.year)
    start, end = (f"{_month(day)} {day.year}" if whole else day_words(day) for day in (first, last))
    if start == end:
        return start
    if first.year == last.year:
        start = str(first.day) if first.month == last.month else start.rpartition(" ")[0]
    return f"{start} to {end}"


def within(span: Span | None) -> str:
    """Names the span that was assumed, after a space."""
    if not span:
        return ""
    meant = span_words(span)
    return f" ({meant})" if span.phrase.lower() in meant.lower() else f" ({span.phrase}: {meant})"


def day_said(line: Line) -> Span | None:
    return None if line.precision == "unknown" else Span(line.at.date(), line.at.date())


def shortened(text: str, length: int = QUOTE_CHARS) -> str:
    return text if len(text) <= length else f"{text[:length].rpartition(' ')[0] or text[:length]}…"


def cited(head: Head, quote: Quote, *, dated: bool = True) -> str:
    """The words in quotation marks, with the part that answers between « and », their speaker and day."""
    line, text = quote.line, quote.text
    if quote.marked:
        text = text.replace(quote.marked, f"«{quote.marked}»", 1)
    who = "you" if head.is_me(line.speaker) else line.speaker
    when = "undated" if line.precision == "unknown" else day_words(line.at.date())
    return f"“{' '.join(text.split())}” ({who}{f', {when}' if dated else ''})"


def listed(head: Head, quotes: Sequence[Quote], under: Span | None = None) -> str:
    """A row for each quotation, led by the day when it happened, unless the heading `under` names it."""
    rows = [f"- {_row(head, quote, under)}" for quote in quotes[:MOST_LISTED]]
    more = len(quotes) - len(rows)
    return "\n".join(rows + [f"… and {more:,} more."] * bool(more))


def _row(head: Head, quote: Quote, under: Span | None) -> str:
    if not quote.happened:
        return cited(head, quote)
    said = quote.line.at.date()
    row = cited(head, quote, dated=quote.happened[:2] != (said, said))
    return row if under and under[:2] == quote.happened[:2] else f"{span_words(quote.happened)}: {row}"


def _month(day: date) -> str:
    return MONTHS.split()[day.month - 1].title()
