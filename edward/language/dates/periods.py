"""Calendar arithmetic on spans. Weeks begin on Monday, and seasons are the northern meteorological ones."""

from calendar import monthrange
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from math import inf

from edward.language.dates.lexicon import DAY, MONTH, WEEK, WEEKEND, YEAR
from edward.model import Span


def one_day(day: date) -> Span:
    return Span(day, day)


def months(year: int, month: int, count: int = 1) -> Span:
    first = shifted(date(year, 1, 1), MONTH, month - 1)
    last = shifted(first, MONTH, count - 1)
    return Span(first, last.replace(day=monthrange(last.year, last.month)[1]))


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


def nearest(turn: Callable[[int], Span], today: date, back: float, ahead: float, least: float = -inf) -> Span:
    """The turn of something recurring that is nearest to today, at most so many days back or ahead."""
    reached = []
    for step in range(-4, 5) if max(back, ahead) > 366 else (-2, -1, 0, 1):  # far enough for a 29 February
        with suppress(ValueError, OverflowError):
            span = turn(step)
            gone, coming = (today - span.last).days, (span.first - today).days
            if gone <= back and coming <= ahead and max(gone, coming) >= least:
                reached.append((max(gone, coming), span))
    return min(reached)[1]
