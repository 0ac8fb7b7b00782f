"""Adds up the claims of one topic, in the order they were said, to Facts and the times they held."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from edward.language.dates import dates_in
from edward.model import Line
from edward.profile.facts import Claim, Fact, gist

_YEAR_DAYS = 365.25
_RECENT = timedelta(days=180)


@dataclass(frozen=True, slots=True)
class Telling:
    """A claim, with when it was made and by what: lines, or a Ruling."""

    claim: Claim
    at: datetime | None
    lines: tuple[Line, ...] = ()
    ruling: str | None = None

    def fact(self) -> Fact:
        claim = self.claim
        return Fact(claim.slot, claim.value, self.at, list(self.lines), None, claim.certain, self.ruling)


@dataclass(slots=True)
class History:
    facts: list[Fact] = field(default_factory=list)
    conflicts: list[Fact] = field(default_factory=list)  # held back, since they contradict a Fact

    @classmethod
    def of(cls, tellings: Iterable[Telling]) -> "History":
        history = cls()
        holding: dict[str, tuple[Fact, Telling]] = {}  # by facet, each with its latest telling
        for telling in sorted(tellings, key=_order):
            if telling.claim.ends:
                history._end(holding, telling)
            else:
                history._tell(holding, telling)
        return history

    def _end(self, holding: dict[str, tuple[Fact, Telling]], telling: Telling) -> None:
        claim = telling.claim
        for facet, (fact, last) in list(holding.items()):
            meant = fact.slot == claim.slot and (not claim.value or gist(fact.value) == gist(claim.value))
            if meant and not _lies_before(telling, last):
                self._close(fact, telling)
                del holding[facet]

    def _tell(self, holding: dict[str, tuple[Fact, Telling]], telling: Telling) -> None:
        claim = telling.claim
        if held := holding.get(claim.facet):
            fact, last = held
            if fact.slot == claim.slot and _says_again(claim, fact):
                fact.lines += [line for line in telling.lines if line not in fact.lines[-1:]]
                fact.certain |= claim.certain
                fact.ruling = telling.ruling or fact.ruling
                holding[claim.facet] = fact, telling
                return
            if _lies_before(telling, last):
                return
            if _contradicts(telling, fact, last) and not self._is_insisted_on(telling):
                self.conflicts.append(telling.fact())
                return
            self._close(fact, telling)
        self.facts.append(telling.fact())
        holding[claim.facet] = self.facts[-1], telling

    def _close(self, fact: Fact, telling: Telling) -> None:
        if telling.at is None:
            # With no time for either, there is no span to keep.
            self.facts.remove(fact)
        fact.until = telling.at
        for conflict in self.conflicts:
            conflict.until = conflict.until or telling.at

    def _is_insisted_on(self, telling: Telling) -> bool:
        """What is said again on another day was no slip."""
        return any(
            conflict.until is None
            and conflict.value == telling.claim.value
            and conflict.since
            and telling.at
            and conflict.since.date() != telling.at.date()
            for conflict in self.conflicts[-10:]
        )


def _order(telling: Telling) -> tuple[float, float]:
    """Undated lines come first, so that they replace nothing with a date. A Ruling wins a tie."""
    time = telling.at.timestamp() if telling.at else -math.inf
    return time, telling.lines[-1].seq if telling.lines else math.inf


def _says_again(claim: Claim, fact: Fact) -> bool:
    said, held = gist(claim.value), gist(fact.value)
    # "Ana" is still "Ana Silva", and "a teacher" still "an English teacher".
    shortened = claim.slot in ("name", "work") and not claim.firm and f" {said} " in f" {held} "
    return said == held or shortened


def _lies_before(telling: Telling, last: Telling) -> bool:
    """Whether it tells of a change, as in "I moved to Leeds in 2009", that is older than what is known."""
    if not (telling.claim.event and telling.at and last.at):
        return False
    # News of the last months counts even if it overlaps: people say "I moved last week" loosely.
    long_ago = min(last.at.date(), (telling.at - _RECENT).date())
    return any(span.last < long_ago for span in dates_in(telling.claim.event, telling.at)[:1])


def _contradicts(telling: Telling, fact: Fact, last: Telling) -> bool:
    """A city or a job can change on any day. An age follows the calendar, and a name seldom changes."""
    claim = telling.claim
    if claim.firm:
        return False
    if claim.slot == "name":
        longer = f" {gist(fact.value)} " in f" {gist(claim.value)} "
        return not longer and (fact.certain or not claim.certain)
    if claim.slot == "age" and telling.at and last.at:
        years = (telling.at - last.at).days / _YEAR_DAYS
        return not math.floor(years) - 1 < int(claim.value) - int(fact.value) <= math.floor(years) + 1
    return False
