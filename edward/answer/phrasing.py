"""Dates and quotations, as an answer words them."""

from calendar import monthrange
from collections.abc import Sequence
from datetime import date

from edward.answer.answer import Memory, Quote
from edward.language.dates.lexicon import MONTHS
from edward.model import Span

MOST_LISTED = 40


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


def cited(memory: Memory, quote: Quote, *, dated: bool = True) -> str:
    line = memory.line(quote.row)
    who = "you" if memory.is_me(line.speaker) else line.speaker
    when = "undated" if line.precision == "unknown" else day_words(line.at.date())
    return f"“{' '.join(quote.text.split())}” ({who}{f', {when}' if dated else ''})"


def listed(memory: Memory, quotes: Sequence[Quote], under: Span | None = None) -> str:
    """A row for each quotation, led by the day when it happened, unless the heading `under` names it."""
    rows = [f"- {_row(memory, quote, under)}" for quote in quotes[:MOST_LISTED]]
    more = len(quotes) - len(rows)
    return "\n".join(rows + [f"… and {more:,} more."] * bool(more))


def _row(memory: Memory, quote: Quote, under: Span | None) -> str:
    if not quote.happened:
        return cited(memory, quote)
    said = memory.line(quote.row).at.date()
    row = cited(memory, quote, dated=quote.happened[:2] != (said, said))
    return row if under and under[:2] == quote.happened[:2] else f"{span_words(quote.happened)}: {row}"


def _month(day: date) -> str:
    return MONTHS.split()[day.month - 1].title()
