"""Calendar arithmetic on spans. Weeks begin on Monday, and seasons are the northern meteorological ones."""

from calendar import monthrange
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta

from edward.language.dates.lexicon import DAY, MONTH, WEEK, WEEKEND, YEAR
from edward.language.tense import Tense
from edward.model import Span


def one_day(day: date) -> Span:
    return Span(day, day)


def months(year: int, month: int, count: int = 1) -> Span:
    first = shifted(date(year, 1, 1), MONTH, month - 1)
    last = shifted(first, MONTH, count - 1)
    return Span(first, last.replace(day=monthrange(last.year, last.month)[1]))


def season(year: int, number: int) -> Span:
    return months(year, 3 + 3 * number, 3)


def shifted(day: date, unit: int, count: int) -> date:
    if unit in (MONTH, YEAR):
        year, month = divmod(day.year * 12 + day.month - 1 + count * (12 if unit == YEAR else 1), 12)
        return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))
    return day + timedelta(count * (1 if unit == DAY else 7))


def holding(day: date, unit: int) -> Span:
    """The day, week, month or year that `day` is in, or the weekend of its week."""
    if unit in (WEEK, WEEKEND):
        monday = day - timedelta(day.weekday())
        return Span(monday + timedelta(5 if unit == WEEKEND else 0), monday + timedelta(6))
    if unit == DAY:
        return one_day(day)
    return months(day.year, day.month) if unit == MONTH else months(day.year, 1, 12)


def away(day: date, unit: int, count: int) -> Span:
    """The span some units from `day`. A count of weeks means that day, give or take a few."""
    then = shifted(day, unit, count)
    return Span(then - timedelta(3), then + timedelta(3)) if unit == WEEK else holding(then, unit)


def weekday_from(day: date, weekday: int, direction: int) -> date:
    """The nearest such weekday strictly before or after `day`."""
    return day + timedelta(direction * ((direction * (weekday - day.weekday()) - 1) % 7 + 1))


def third(span: Span, which: int) -> Span:
    days = (span.last - span.first).days + 1
    first, stop = days * which // 3, days * (which + 1) // 3
    return Span(span.first + timedelta(first), span.first + timedelta(max(stop - 1, first)))


def yearly(in_year: Callable[[int], Span], today: date) -> list[Span]:
    """The turns of something yearly around `today`, far enough each way to reach a 29 February."""
    turns = []
    for year in range(today.year - 4, today.year + 5):
        with suppress(ValueError, OverflowError):
            turns.append(in_year(year))
    return turns


def meant(turns: list[Span], today: date, lean: Tense, *, strictly: bool = False) -> Span:
    """The latest turn, the next or the nearest. `strictly` passes over one that holds today."""
    if lean == Tense.PAST:
        return max(turn for turn in turns if (turn.last < today if strictly else turn.first <= today))
    if lean == Tense.FUTURE:
        return min(turn for turn in turns if (turn.first > today if strictly else turn.last >= today))
    return min(turns, key=lambda turn: max(turn.first - today, today - turn.last))
