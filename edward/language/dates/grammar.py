"""Reads spans from a row of symbols. Each rule is a pattern over their letters, and what it means."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from edward.language.dates import periods
from edward.language.dates.lexicon import ARRANGED_FOR, DAY, FOR, MONTH, WEEK, WEEKEND, YEAR
from edward.language.dates.symbols import Symbol
from edward.language.tense import Tense
from edward.model import Span

_PLAUSIBLE_YEARS = range(1400, 2200)


class Found(NamedTuple):
    span: Span
    start: int  # in symbols
    stop: int


@dataclass(frozen=True, slots=True)
class Phrase:
    """The symbols that a rule matched."""

    symbols: list[Symbol]
    today: date
    lean: Tense

    def all(self, letters: str) -> list[int]:
        return [symbol.value for symbol in self.symbols if symbol.letter in letters]

    def __getitem__(self, letters: str) -> int:
        return self.all(letters)[0]

    def placed(self, in_year: Callable[[int], Span]) -> Span:
        """Something yearly, in the year that the phrase names or implies."""
        if self.all("Y"):
            return in_year(self["Y"])
        if self.all("y"):
            return in_year(self.today.year + self["y"])
        turns = periods.yearly(in_year, self.today)
        if not self.all("Ll"):
            return periods.meant(turns, self.today, self.lean)
        if self.symbols[-1].letter == "U" or (len(self.symbols) > 2 and self.symbols[-2].letter == "U"):
            return in_year(self.today.year + self["Ll"])
        return periods.meant(
            turns, self.today, Tense(max(-1, min(1, self["Ll"]))) or self.lean, strictly=bool(self["Ll"])
        )


def _day_of_month(phrase: Phrase) -> Span:
    month, days = phrase["Mmn"], phrase.all("NO")
    return phrase.placed(lambda year: Span(date(year, month, days[0]), date(year, month, max(days))))


def _counted_date(phrase: Phrase) -> Span:
    """Chinese numbers its months: 2023年3月1日."""
    month, *day = phrase.all("N")
    if not 1 <= month <= 12:
        raise ValueError
    return phrase.placed(
        lambda year: periods.one_day(date(year, month, *day)) if day else periods.months(year, month)
    )


def _month(phrase: Phrase) -> Span:
    return phrase.placed(lambda year: periods.months(year, phrase["Mmn"]))


def _season(phrase: Phrase) -> Span:
    return phrase.placed(lambda year: periods.season(year, phrase["S"]))


def _holiday(phrase: Phrase) -> Span:
    return phrase.placed(lambda year: periods.one_day(date(year, *divmod(phrase["H"], 100))))


def _year(phrase: Phrase) -> Span:
    if phrase.all("Y") and (phrase["Y"] not in _PLAUSIBLE_YEARS or phrase.all("U") not in ([], [YEAR])):
        raise ValueError
    return phrase.placed(lambda year: periods.months(year, 1, 12))


def _weekday(phrase: Phrase) -> Span:
    today, weekday = phrase.today, phrase["W"]
    monday = periods.holding(today, WEEK).first
    if phrase.all("U") or phrase.symbols[0].end == phrase.symbols[-1].start:  # "Monday last week", 上周一
        return periods.one_day(monday + timedelta(7 * phrase["Ll"] + weekday))
    if any(phrase.all("Ll")):
        return periods.one_day(periods.weekday_from(today, weekday, 1 if phrase["Ll"] > 0 else -1))
    turns = [periods.one_day(monday + timedelta(weekday + days)) for days in (-7, 0, 7)]
    return periods.meant(turns, today, phrase.lean)


def _unit(phrase: Phrase) -> Span:
    unit, count = phrase["U"], next(iter(phrase.all("Ll")), 0)
    if unit == DAY or (unit != WEEKEND and not phrase.all("Ll")):
        raise ValueError
    if unit == WEEKEND and not count and phrase.lean == Tense.PAST and phrase.today.weekday() < 5:
        count = -1
    return periods.holding(periods.shifted(phrase.today, unit, count), unit)


def _ago(phrase: Phrase) -> Span:
    unit, direction = phrase["U"], next(iter(phrase.all("AP")), 1)
    if not phrase.all("AP") and phrase.lean == Tense.PAST:
        raise ValueError  # "I read it in two days"
    if not phrase.all("v"):
        return periods.away(phrase.today, unit, direction * phrase["Nc"])
    near, far = (periods.holding(periods.shifted(phrase.today, unit, direction * n), unit) for n in (2, 5))
    return Span(min(near.first, far.first), max(near.last, far.last))


def _rolling(phrase: Phrase) -> Span:
    unit, count = phrase["U"], next(iter(phrase.all("Ncv")), 1)
    direction = next(iter(phrase.all("L")), -1)
    if unit == WEEKEND and count == 1:
        return periods.holding(periods.shifted(phrase.today, WEEK, -1), WEEKEND)
    if not direction or (unit == DAY and not phrase.all("Ncv")):
        raise ValueError
    then = periods.shifted(phrase.today, unit, direction * count)
    return Span(min(then, phrase.today), max(then, phrase.today))


_MONTH = "[Mmn]"
_IN_YEAR = r"(?:[,.]?f?Y|f?LU)"
_AFTER_PREPOSITION = "(?:(?<=[ipsbuaG])|(?<=[ipsbuaG]f)|(?<=[UG]f)|(?<=Gt))"


@cache
def _rules() -> list[tuple[re.Pattern[str], Callable[[Phrase], Span]]]:
    rules: list[tuple[str, Callable[[Phrase], Span]]] = [
        ("(?:W,?)?D", lambda phrase: periods.one_day(date.fromordinal(phrase["D"]))),
        (rf"(?:W,?f?)?[NO]\.?(?:[t&u]f?[NO]\.?)?f?(?:[Mn]{_IN_YEAR}?|m{_IN_YEAR})", _day_of_month),
        (rf"{_AFTER_PREPOSITION}[NO]f?m(?!x)|(?<=[ps])Nm|Ofm", _day_of_month),
        (
            rf"(?:W,?)?(?:[Mn]\.?|(?<=[psbua])m|m(?=O|N,?Y))f?[NO](?:t[NO](?![Mmn]))?(?!U){_IN_YEAR}?",
            _day_of_month,
        ),
        ("(?:YU|y)?f?No(?:Nd|f)?", _counted_date),
        (rf"{_MONTH}(?:{_IN_YEAR}|l)|L[Mn]|{_AFTER_PREPOSITION}{_MONTH}|{_MONTH}(?=[tu]{_MONTH})", _month),
        (rf"(?:YU|y)f?S|S(?:{_IN_YEAR}|l)|LS|{_AFTER_PREPOSITION}S", _season),
        (rf"LH|H{_IN_YEAR}|{_AFTER_PREPOSITION}H", _holiday),
        ("R", lambda phrase: periods.one_day(phrase.today + timedelta(phrase["R"]))),
        ("j", lambda phrase: periods.away(phrase.today, MONTH, phrase["j"])),
        ("Wf?LU|LU[,p]?W|LW|Wl|W", _weekday),
        ("[Ncv]UA|P[Ncv]U|i[Ncv]U", _ago),
        ("K[Ncv]?U|L[Ncv]U", _rolling),
        ("LU|Ul|(?<=p)U|(?<=pf)U", _unit),
        (f"YU|y|{_AFTER_PREPOSITION}Y(?!U)", _year),
    ]
    return [(re.compile(pattern), meaning) for pattern, meaning in rules]


_OPENS = re.compile("[DWNOMmnYyjLSHRPicvKU]")
_JOIN = re.compile("[tu&]f?")
_OFFSET = re.compile("(?:[Ncv]?U|W)af?$")
_NTH = re.compile("[OKL]U[fi]f?$")
_PART = re.compile("G[tf]?$")


class Reader:
    """Finds the spans in one sentence."""

    def __init__(self, symbols: list[Symbol], today: date, lean: Tense, *, present: bool = False) -> None:
        self.symbols, self.today, self.lean, self.present = symbols, today, lean, present
        self.letters = "".join(symbol.letter for symbol in symbols)

    def spans(self) -> Iterator[Found]:
        held: Found | None = None
        at = 0
        while opening := _OPENS.search(self.letters, at):
            found = self._longest(opening.start(), self.today, self._lean_at(opening.start()))
            at = found.stop if found else opening.end()
            if not found:
                continue
            found = self._ranged(self._narrowed(found))
            at = found.stop
            if held and held.stop <= found.start:
                yield held
            held = found
        if held:
            yield held

    def _lean_at(self, start: int) -> Tense:
        """These look ahead: "moved to 14 March", "booked a table for Friday", "the wedding is in June"."""
        if not start or (before := self.symbols[start - 1]).letter not in "ip":
            return self.lean
        arranged = before.value == ARRANGED_FOR or (before.value == FOR and self.letters[start] == "W")
        return Tense.FUTURE if arranged or (self.present and not self.lean) else self.lean

    def _longest(self, start: int, today: date, lean: Tense, letters: str | None = None) -> Found | None:
        matches = [(rule.match(letters or self.letters, start), meaning) for rule, meaning in _rules()]
        for stop, meaning in sorted(
            ((m.end(), meaning) for m, meaning in matches if m), key=lambda pair: -pair[0]
        ):
            try:
                return Found(meaning(Phrase(self.symbols[start:stop], today, lean)), start, stop)
            except (ValueError, OverflowError, IndexError):
                continue  # the words fit, and the calendar has no such day
        return None

    def _narrowed(self, found: Found) -> Found:
        """Applies what stands before a date: "the week before", "the first week of", "late"."""
        for pattern, change in ((_PART, self._part), (_NTH, self._nth), (_OFFSET, self._offset)):
            if before := pattern.search(self.letters, max(found.start - 5, 0), found.start):
                phrase = Phrase(self.symbols[before.start() : found.start], self.today, self.lean)
                try:
                    found = Found(change(phrase, found.span), before.start(), found.stop)
                except (ValueError, OverflowError):
                    break
        return found

    def _ranged(self, found: Found) -> Found:
        join = _JOIN.match(self.letters, found.stop)
        if not join or (join[0][0] == "&" and "b" not in self.letters[max(found.start - 2, 0) : found.start]):
            return found
        # The joining word serves the second date as its preposition.
        window = slice(join.end() - 1, join.end() + 12)
        second = Reader(self.symbols[window], self.today, self.lean)
        end = second._longest(1, self.today, self.lean, "p" + second.letters[1:])
        if not end:
            return found
        first, last = found.span, end.span
        if re.fullmatch(r"[MmnNOSf.]+", self.letters[found.start : found.stop]):
            first = (self._longest(found.start, last.last, Tense.PAST) or found).span
        elif "Y" not in second.letters[: end.stop] and last.last < first.first:
            last = (second._longest(1, first.first, Tense.FUTURE, "p" + second.letters[1:]) or end).span
        if first.first > last.last:
            return found
        return Found(Span(first.first, last.last), found.start, window.start + end.stop)

    @staticmethod
    def _part(phrase: Phrase, span: Span) -> Span:
        return periods.third(span, phrase["G"])

    @staticmethod
    def _nth(phrase: Phrase, span: Span) -> Span:
        unit = phrase["U"]
        if phrase.all("O"):
            first = periods.shifted(span.first, unit, phrase["O"] - 1)
        else:
            first = periods.shifted(span.last + timedelta(1), unit, -1)
        if not span.first <= first <= span.last:
            raise ValueError
        if unit == WEEKEND:
            return periods.holding(first, WEEKEND)
        return Span(first, periods.shifted(first, unit, 1) - timedelta(1))

    @staticmethod
    def _offset(phrase: Phrase, span: Span) -> Span:
        direction = phrase["a"]
        edge = span.first if direction < 0 else span.last
        if phrase.all("W"):
            return periods.one_day(periods.weekday_from(edge, phrase["W"], direction))
        unit = phrase["U"]
        if phrase.all("Ncv"):
            return periods.away(edge, unit, direction * phrase["Ncv"])
        if unit == WEEKEND:
            return periods.holding(periods.weekday_from(edge, 6 if direction < 0 else 5, direction), WEEKEND)
        near, far = edge + timedelta(direction), periods.shifted(edge, unit, direction)
        return Span(min(near, far), max(near, far))
