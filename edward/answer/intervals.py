"""Questions about two events: how long between them, and which came first."""

from collections.abc import Callable
from datetime import date

import regex

from edward.answer.answer import Answer, Memory, Quote
from edward.answer.phrasing import listed, span_words
from edward.language.question import Question
from edward.plural import counted

Finder = Callable[[str], Quote | None]

_UNITS = {"day": 1.0, "week": 7.0, "month": 30.44, "year": 365.25}
_HOW_LONG = r"how (?:long|many (?<unit>day|week|month|year)s)\b"
_PATTERNS = (
    _HOW_LONG + r".{0,40}?\bbetween (?<one>.+?) and (?<two>.+)",
    _HOW_LONG + r".{0,30}?\b(?:before|after|since) (?<one>.+?) (?:did|was|when|had) (?<two>.+)",
    _HOW_LONG + r" (?:ago (?:did|was)|.{0,30}?\bsince) (?<one>.+)",
    r"(?:which|what|who)\b.{0,80}?\b(?<order>first|earlier|last|later"
    r"|more recently)\b.{0,30}?[,:] (?<one>.+?),? or (?<two>.+)",
)
_ASKS = [regex.compile(pattern, regex.IGNORECASE) for pattern in _PATTERNS]


def answer_by_interval(memory: Memory, question: Question, find: Finder) -> Answer | None:
    """None unless the question is of this kind, and memory dates each event in it."""
    asked = next(filter(None, (pattern.match(question.text.strip()[:400]) for pattern in _ASKS)), None)
    if not asked:
        return None
    parts = asked.groupdict()
    events = [
        regex.sub(r"^the (?:day|time) |\W+$", "", parts[name]) for name in ("one", "two") if name in parts
    ]
    found = [(quote.happened, quote, event) for event in events if (quote := find(event)) and quote.happened]
    if len(found) < len(events) or len({quote for _, quote, _ in found}) < len(found):
        return None
    found.sort(key=lambda each: each[0])
    spans, quotes = [span for span, _, _ in found], tuple(quote for _, quote, _ in found)
    if "order" in parts:
        if spans[0].last >= spans[1].first:
            return None
        span, _, event = found[0 if parts["order"].lower() in ("first", "earlier") else 1]
        lead = f"{event[0].upper()}{event[1:]} ({span_words(span)})"
    else:
        middles = [span.first + (span.last - span.first) / 2 for span in spans]
        start, end = middles[0], middles[1] if len(middles) > 1 else memory.now.date()
        if start > end:
            return None
        lead = _length(start, end, parts["unit"], exact=all(span.first == span.last for span in spans))
    return Answer("answered", f"{lead}.\n{listed(memory, quotes)}", quotes)


def _length(start: date, end: date, unit: str | None, *, exact: bool) -> str:
    days = (end - start).days
    unit = (unit or ("day" if days < 60 else "month" if days < 730 else "year")).lower()
    count = days / _UNITS[unit]
    return ("" if exact and count.is_integer() else "About ") + counted(round(count), unit)
