"""The ways to write one date. Each rule is a pattern of named tokens, and what it means."""

from collections.abc import Callable
from datetime import date, timedelta
from math import inf
from typing import NamedTuple

from dateutil.easter import easter
from regex import Pattern

from edward.language.dates.lexicon import DAY, MONTH, WEEK, WEEKEND, YEAR
from edward.language.dates.periods import (
    away,
    holding,
    months,
    nearest,
    one_day,
    shifted,
    third,
    weekday_from,
)
from edward.language.dates.tokens import Token, pattern
from edward.language.tense import Lean
from edward.model import Span

_PLAUSIBLE_YEARS = range(1400, 2200)
_MONTHS, _WHICH, _COUNTS = "month name_month weak_month", "which which_after", "number count few"
# How many days back and ahead a weekday, a day of the month or a yearly date can lie, by the verb's lean.
# Further off, the writer would have said "last" or "next": the verb misleads, and the date stays unresolved.
_LEANS = ("past", "future", "present", "arranged", "unmarked")
_REACH = {
    WEEK: ((6, 0), (0, 6), (0, 6), (1, 4), (1, 3)),
    MONTH: ((24, 0), (0, 27), (0, 27), (3, 21), (5, 14)),
    YEAR: ((240, 0), (0, 300), (31, 270), (62, 255), (91, 165)),
}
_SURE_REACH = {"past": (inf, 0), "future": (0, inf)}


class Phrase(NamedTuple):
    """The tokens that a rule matched. A rule raises ValueError when they name no date for certain."""

    tokens: list[Token]
    today: date
    lean: Callable[[], Lean]
    sure: bool = False  # the lean is not in doubt

    def all(self, kinds: str) -> list[int]:
        return [token.value for token in self.tokens if token.kind in kinds.split()]

    def one(self, kinds: str, default: int = 0) -> int:
        return next(iter(self.all(kinds)), default)

    def recurring(self, turn: Callable[[int], Span], cycle: int) -> Span:
        """The turn that is meant of something weekly, monthly or yearly. Turn 0 is this one."""
        if which := self.one(_WHICH):  # "last spring" is never the one under way
            return nearest(turn, self.today, *_SURE_REACH["past" if which < 0 else "future"], least=1)
        if self.sure or self.all(_WHICH):
            return nearest(turn, self.today, *_SURE_REACH.get(self.lean(), (inf, inf)))
        return nearest(turn, self.today, *_REACH[cycle][_LEANS.index(self.lean())])

    def yearly(self, in_year: Callable[[int], Span]) -> Span:
        if self.all("year"):
            return in_year(self.one("year"))
        if self.all("near_year unit"):  # "in June last year"
            return in_year(self.today.year + self.one(f"near_year {_WHICH}"))
        return self.recurring(lambda step: in_year(self.today.year + step), YEAR)


def _figures(phrase: Phrase) -> Span:
    first = date.fromordinal(phrase.one("figures"))
    return Span(first, max(first, first.replace(day=phrase.one("number", first.day))))


def _day_of_month(phrase: Phrase) -> Span:
    month, days = phrase.one(_MONTHS), phrase.all("number ordinal")
    return phrase.yearly(lambda year: Span(date(year, month, days[0]), date(year, month, max(days))))


def _day_alone(phrase: Phrase) -> Span:
    first, day = phrase.today.replace(day=1), phrase.one("ordinal")
    span = phrase.recurring(lambda n: one_day(shifted(first, MONTH, n).replace(day=day)), MONTH)
    if phrase.all("weekday") not in ([], [span.first.weekday()]):
        raise ValueError
    return span


def _numbered_month(phrase: Phrase) -> Span:
    """Chinese numbers its months: 2023年3月1日."""
    month, *day = phrase.all("number")
    return phrase.yearly(lambda year: holding(date(year, month, *(day or [1])), DAY if day else MONTH))


def _month(phrase: Phrase) -> Span:
    return phrase.yearly(lambda year: months(year, phrase.one(_MONTHS)))


def _season(phrase: Phrase) -> Span:
    return phrase.yearly(lambda year: months(year, 3 + 3 * phrase.one("season"), 3))


def _holiday(phrase: Phrase) -> Span:
    if (day := phrase.one("holiday")) < 100:
        return phrase.yearly(lambda year: one_day(easter(year) + timedelta(day)))
    return phrase.yearly(lambda year: one_day(date(year, *divmod(day, 100))))


def _year(phrase: Phrase) -> Span:
    if phrase.one("year", 2000) not in _PLAUSIBLE_YEARS or phrase.one("unit", YEAR) != YEAR:
        raise ValueError
    return phrase.yearly(lambda year: months(year, 1, 12))


def _weekday(phrase: Phrase) -> Span:
    day = phrase.today + timedelta(phrase.one("weekday") - phrase.today.weekday())
    if phrase.all("unit") or phrase.tokens[0].end == phrase.tokens[-1].start:  # "Monday last week", 上周一
        return one_day(day + timedelta(weeks=phrase.one(_WHICH)))
    return phrase.recurring(lambda step: one_day(day + timedelta(weeks=step)), WEEK)


def _unit(phrase: Phrase) -> Span:
    unit, count = phrase.one("unit"), phrase.one(_WHICH)
    if unit == DAY or (unit != WEEKEND and not phrase.all(_WHICH)):
        raise ValueError
    if unit == WEEKEND and not count and phrase.today.weekday() < 5 and phrase.lean() == "past":
        count = -1
    return holding(shifted(phrase.today, unit, count), unit)


def _ago(phrase: Phrase) -> Span:
    unit, direction = phrase.one("unit"), phrase.one("ago ago_before", 1)
    if phrase.all("in") and phrase.lean() == "past":
        raise ValueError  # "I read it in two days"
    if phrase.all("near_day"):  # "a year ago today"
        day = phrase.today + timedelta(phrase.one("near_day"))
        return one_day(shifted(day, unit, direction * phrase.one(_COUNTS)))
    if not phrase.all("few"):
        return away(phrase.today, unit, direction * phrase.one(_COUNTS))
    near, far = (holding(shifted(phrase.today, unit, direction * n), unit) for n in (2, 5))
    return Span(min(near.first, far.first), max(near.last, far.last))


def _rolling(phrase: Phrase) -> Span:
    unit, count, direction = phrase.one("unit"), phrase.one(_COUNTS, 1), phrase.one("which", -1)
    if unit == WEEKEND and count == 1:
        return holding(shifted(phrase.today, WEEK, -1), WEEKEND)
    if not direction or (unit == DAY and not phrase.all(_COUNTS)):
        raise ValueError
    then = shifted(phrase.today, unit, direction * count)
    return Span(min(then, phrase.today), max(then, phrase.today))


def _nth(phrase: Phrase, span: Span) -> Span:
    unit, nth = phrase.one("unit"), phrase.one("ordinal")
    first = shifted(span.first if nth else span.last + timedelta(1), unit, nth - 1)
    if not span.first <= first <= span.last:
        raise ValueError
    if unit == WEEKEND:
        return holding(first, WEEKEND)
    return Span(first, shifted(first, unit, 1) - timedelta(1))


def _offset(phrase: Phrase, span: Span) -> Span:
    unit, direction = phrase.one("unit"), phrase.one("before_or_after")
    edge = span.first if direction < 0 else span.last
    if phrase.all("weekday"):
        return one_day(weekday_from(edge, phrase.one("weekday"), direction))
    if phrase.all(_COUNTS):
        return away(edge, unit, direction * phrase.one(_COUNTS))
    if unit == WEEKEND:
        return holding(weekday_from(edge, 6 if direction < 0 else 5, direction), WEEKEND)
    near, far = edge + timedelta(direction), shifted(edge, unit, direction)
    return Span(min(near, far), max(near, far))


_ON = "on for moved_to back_in"
_PREPOSITION = f"[{_ON} in since from until before_or_after]"
_LED = f"(?<= ({_PREPOSITION} | part) of? | unit of | part to)"
_DAY, _MONTH, _NAMED, _COUNT = "[number ordinal]", f"[{_MONTHS}]", "[month name_month]", f"[{_COUNTS}]"
_IN_YEAR = "([comma dot]? of? year | of? which unit)"
_ON_WEEKDAY = "(weekday comma? of?)?"
_RULES: dict[str, Callable[[Phrase], Span]] = {
    f"{_ON_WEEKDAY} figures (slash number)?": _figures,
    f"{_ON_WEEKDAY} {_DAY} dot? ([to and until slash] of? {_DAY} dot?)? of?"
    f"({_NAMED} {_IN_YEAR}? | weak_month {_IN_YEAR})": _day_of_month,
    f"{_LED} {_DAY} of? weak_month (?! other) | (?<= [{_ON} since]) number weak_month"
    "| ordinal of weak_month": _day_of_month,
    f"{_ON_WEEKDAY} ({_NAMED} dot? | (?<= {_PREPOSITION}) weak_month | weak_month "
    f"(?= ordinal | number comma? year)) of? {_DAY} ([to and slash] {_DAY} (?! {_MONTH} | unit))?"
    f"(?! unit) {_IN_YEAR}?": _day_of_month,
    f"(weekday of? | (?<= [{_ON} until since] of)) ordinal (?= [comma dot {_ON} in and] | $)": _day_alone,
    "(year unit | near_year)? of? number month_mark (number day_mark | of)?": _numbered_month,
    f"{_MONTH} ({_IN_YEAR} | which_after) | which {_NAMED} | {_LED} {_MONTH} | month"
    f"| {_MONTH} (?= [to until] {_MONTH})": _month,
    f"(year unit | near_year) of? season | season ({_IN_YEAR} | which_after)"
    f"| (which | {_LED}) season": _season,
    f"holiday {_IN_YEAR} | (which | {_LED}) holiday": _holiday,
    "near_day": lambda phrase: one_day(phrase.today + timedelta(phrase.one("near_day"))),
    "near_month": lambda phrase: away(phrase.today, MONTH, phrase.one("near_month")),
    "weekday of? which unit | which unit [comma on]? weekday | which weekday | weekday which_after"
    "| (?<! count) weekday (?! of ordinal)": _weekday,
    # "The first run in three weeks" is a length of time.
    f"{_COUNT} unit ago near_day? | (ago_before | (?<! [ordinal best] .{{0,5}}) in) {_COUNT} unit": _ago,
    f"the_past {_COUNT}? unit | which {_COUNT} unit": _rolling,
    f"which unit | unit which_after | (?<= [{_ON}] of?) unit": _unit,
    f"year unit | near_year | {_LED} year (?! unit)": _year,
}
ANY_RULE = pattern("|".join(_RULES))
RULES = [(pattern(written), meaning) for written, meaning in _RULES.items()]
# What may stand before a date, and narrow or move it: "late", "the first week of", "the week before".
MODIFIERS: list[tuple[Pattern[str], Callable[[Phrase, Span], Span]]] = [
    (pattern("part [to of]? $"), lambda phrase, span: third(span, phrase.one("part"))),
    (pattern("[ordinal the_past which] unit [of in] of? $"), _nth),
    (pattern(f"({_COUNT}? unit | weekday) before_or_after of? $"), _offset),
]
