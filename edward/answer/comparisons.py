"""Questions about two things: how long between them, which came first, and which is more."""

from collections.abc import Callable
from datetime import date

import regex

from edward.answer.answer import Answer
from edward.answer.inquiry import Inquiry
from edward.answer.phrasing import listed
from edward.answer.values import number_in
from edward.plural import counted

Ask = Callable[[str], Answer]

_UNITS = {"day": 1.0, "week": 7.0, "month": 30.44, "year": 365.25}
_HOW_LONG = r"how (?:long|many (?<unit>day|week|month|year)s)\b"
_EITHER = r"\b.{0,30}?[,:] (?<one>.+?),? or (?<two>.+)"
_OF_TIME = (
    _HOW_LONG + r".{0,40}?\bbetween (?<one>.+?) and (?<two>.+)",
    _HOW_LONG + r".{0,30}?\b(?:before|after|since) (?<one>.+?) (?:did|was|when|had) (?<two>.+)",
    _HOW_LONG + r" (?:ago (?:did|was)|.{0,30}?\bsince) (?<one>.+)",
    r"(?:which|what|who)\b.{0,80}?\b(?<order>first|earlier|last|later|more recently)" + _EITHER,
)
# For each comparative: the question that measures one thing, and whether it means the greater value.
_MEASURES = {
    "more higher dearer": ("How much was", True),
    "less lower cheaper": ("How much was", False),
    "older": ("How old is", True),
    "younger": ("How old is", False),
    "longer": ("How long was", True),
    "shorter": ("How long was", False),
    "bigger larger": ("How big is", True),
    "smaller": ("How big is", False),
}
_MEASURE_OF = {word: measure for group, measure in _MEASURES.items() for word in group.split()}
_MORE = rf"(?<more>{'|'.join(_MEASURE_OF)})"
_OF_AMOUNT = (
    rf"(?:which|what|who)\b.{{0,40}}?\b{_MORE}{_EITHER}",
    rf"(?:how much {_MORE} \w+|is|was|are|were|did|does) (?<one>.+?) "
    rf"(?:costs? )?(?:{_MORE} )?(?:expensive )?than (?<two>.+)",
)
_ASKS = [regex.compile(pattern, regex.IGNORECASE) for pattern in (*_OF_TIME, *_OF_AMOUNT)]


def answer_by_comparing(inquiry: Inquiry, ask: Ask) -> Answer | None:
    """None unless the question is of this kind, and memory answers for each thing in it."""
    text = inquiry.question.text.strip()[:400]
    asked = next(filter(None, (pattern.match(text) for pattern in _ASKS)), None)
    parts = {name: part for name, part in asked.groupdict().items() if part} if asked else {}
    if not asked or ("more" in asked.groupdict() and "more" not in parts):
        return None
    things = [
        regex.sub(r"^the (?:day|time) |\W+$", "", parts[name]) for name in ("one", "two") if name in parts
    ]
    measure, greater = _MEASURE_OF.get(parts.get("more", "").lower(), ("When did", False))
    found = [(thing, ask(f"{measure} {thing}?")) for thing in things]
    quotes = tuple(answer.quotes[0] for _, answer in found if answer.short and answer.quotes)
    if len({(quote.line.id, quote.text, quote.marked) for quote in quotes}) < len(things):
        return None
    short = (
        _by_amount(found, greater, text) if "more" in parts else _by_time(found, parts, inquiry.now.date())
    )
    if not short:
        return None
    both = "; ".join(f"{thing}: {answer.short}" for thing, answer in found)
    lead = f"{short[0].upper()}{short[1:]} ({both})." if "more" in parts or "order" in parts else f"{short}."
    return Answer("answered", f"{lead}\n{listed(inquiry.head, quotes)}", quotes, short)


def _by_amount(found: list[tuple[str, Answer]], greater: bool, question: str) -> str | None:
    one, two = (number_in(answer.short) for _, answer in found)
    units = {regex.sub(r"[\d.,\s]|s$", "", answer.short) for _, answer in found} - {""}
    if one is None or two is None or len(units) > 1:
        return " and ".join(answer.short for _, answer in found)
    if question.lower().startswith("how"):
        return regex.sub(r"\d[\d.,]*", f"{abs(one - two):,}", found[0][1].short, count=1)
    if not question.lower().startswith("wh"):
        return "Yes" if one != two and (one > two) == greater else "No"
    return "neither" if one == two else found[(one > two) != greater][0]


def _by_time(found: list[tuple[str, Answer]], parts: dict[str, str], today: date) -> str | None:
    dated = sorted((day, thing) for thing, answer in found if (day := answer.quotes[0].happened))
    if len(dated) < len(found):
        return None
    spans = [span for span, _ in dated]
    if "order" in parts:
        is_clear = spans[0].last < spans[1].first
        return dated[parts["order"].lower() not in ("first", "earlier")][1] if is_clear else None
    middles = [span.first + (span.last - span.first) / 2 for span in spans]
    days = ((middles[1] if middles[1:] else today) - middles[0]).days
    unit = parts.get("unit", "day" if days < 60 else "month" if days < 730 else "year").lower()
    count = days / _UNITS[unit]
    is_exact = count.is_integer() and all(span.first == span.last for span in spans)
    return "About " * (not is_exact) + counted(round(count), unit) if days >= 0 else None
