"""Adds up the claims of one topic, in the order they were said, to Facts and the times they held."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from edward.language.dates import dates_in
from edward.model import Line
from edward.profile.facts import Claim, Fact, gist, same_name

_YEAR_DAYS = 365.25
_RECENT = timedelta(days=180)
# A rent agreed this long before a move, or a manager met this long before a new job, is the new one.
LEAD_TIME = timedelta(days=60)


@dataclass(frozen=True, slots=True)
class Report:
    """A claim, with when it was made and by what: lines, or a Ruling."""

    claim: Claim
    at: datetime | None
    lines: tuple[Line, ...] = ()
    ruling: str | None = None

    def fact(self) -> Fact:
        claim = self.claim
        return Fact(
            claim.slot,
            claim.value,
            self.at,
            list(self.lines),
            certain=claim.certain,
            ruling=self.ruling,
            label=claim.label,
            owner=claim.owner,
        )


Holding = dict[str, tuple[Fact, Report]]  # by facet, each Fact with its latest report


@dataclass(slots=True)
class History:
    reports: list[Report]
    facts: list[Fact] = field(default_factory=list)
    conflicts: list[Fact] = field(default_factory=list)  # held back, since they contradict a Fact

    @classmethod
    def of(cls, reports: Iterable[Report]) -> "History":
        history = cls(sorted(reports, key=_order))
        holding: Holding = {}
        for report in history.reports:
            if report.claim.doubts:
                _doubt(holding, report)
            elif report.claim.ends:
                history._end(holding, report)
            else:
                history._tell(holding, report)
        return history

    def within(self, project: str | None, horizon: datetime) -> "History":
        """As if nothing had been said in another project, or dated after `horizon`."""
        seen = [
            report
            for report in self.reports
            if not (report.at and report.at > horizon)
            and not (project and any(line.project not in (None, project) for line in report.lines))
        ]
        return self if len(seen) == len(self.reports) else History.of(seen)

    def begun_by(self, at: datetime) -> "History":
        """Without the Facts that began, and the source lines that were said, after `at`."""

        def known(facts: list[Fact]) -> list[Fact]:
            return [
                replace(
                    fact,
                    lines=[one for one in fact.lines if one.at <= at or one.precision == "unknown"],
                    doubt=fact.doubt if fact.doubt and fact.doubt.at <= at else None,
                )
                for fact in facts
                if not (fact.since and fact.since > at)
            ]

        return History(self.reports, known(self.facts), known(self.conflicts))

    def _end(self, holding: Holding, report: Report) -> None:
        for facet, (fact, last) in list(holding.items()):
            if _is_meant(report.claim, fact) and not _lies_before(report, last):
                self._close(fact, report)
                fact.retracted = report.ruling is not None
                del holding[facet]

    def _tell(self, holding: Holding, report: Report) -> None:
        claim = report.claim
        if held := holding.get(claim.facet):
            fact, last = held
            if fact.slot == claim.slot and _says_again(claim, fact):
                fact.lines += [line for line in report.lines if line not in fact.lines[-1:]]
                fact.certain |= claim.certain
                fact.ruling, fact.doubt = report.ruling or fact.ruling, None
                holding[claim.facet] = fact, report
                return
            if _lies_before(report, last):
                return
            if _contradicts(report, fact, last) and not self._is_insisted_on(report):
                self.conflicts.append(report.fact())
                return
            self._close(fact, report)
        self.facts.append(report.fact())
        holding[claim.facet] = self.facts[-1], report

    def _close(self, fact: Fact, report: Report) -> None:
        if report.at is None:
            # With no time for either, there is no span to keep.
            self.facts.remove(fact)
        fact.until = report.at
        for conflict in self.conflicts:
            conflict.until = conflict.until or report.at

    def _is_insisted_on(self, report: Report) -> bool:
        """What is said again on another day was no slip."""
        return any(
            conflict.until is None
            and conflict.value == report.claim.value
            and conflict.since
            and report.at
            and conflict.since.date() != report.at.date()
            for conflict in self.conflicts[-10:]
        )


def _order(report: Report) -> tuple[float, float]:
    """Undated lines come first, so that they replace nothing with a date. A Ruling wins a tie."""
    time = report.at.timestamp() if report.at else -math.inf
    return time, report.lines[-1].seq if report.lines else math.inf


def _amount(money: str) -> int:
    return int(re.sub(r"\.\d\d?\b|[^0-9]", "", money) or 0)


def _doubt(holding: Holding, report: Report) -> None:
    claim = report.claim
    for fact, last in holding.values():
        newly_told = report.at and last.at and report.at - last.at < LEAD_TIME
        told_by_it = last.lines[-1:] == report.lines[-1:]
        if _is_meant(claim, fact) and not (told_by_it or (claim.indirect and newly_told)):
            fact.doubt = fact.doubt or (None if _lies_before(report, last) else report.lines[-1])


def _is_meant(claim: Claim, fact: Fact) -> bool:
    """Whether a claim that ends or doubts something speaks of `fact`."""
    if fact.slot != claim.slot or (claim.label and gist(claim.label) != gist(fact.label)):
        return False
    if not claim.value or gist(fact.value) == gist(claim.value):
        return True
    if claim.slot == "medication":
        return claim.facet == fact.value.lower().partition(" ")[0]
    if claim.slot == "work":
        return claim.facet == "at " and f"{gist(fact.value)} ".startswith(f"{gist(claim.value)} ")
    return claim.slot in ("role", "car") and same_name(claim.value, fact.value)


def _says_again(claim: Claim, fact: Fact) -> bool:
    said, held = gist(claim.value), gist(fact.value)
    if claim.firm:
        return said == held
    if claim.slot in ("role", "car", "home"):
        return same_name(claim.value, fact.value)
    if claim.slot == "rent":
        return _amount(claim.value) == _amount(fact.value)
    if claim.slot == "code":
        return claim.value == fact.value
    # "Ana" is still "Ana Silva", "a teacher" still "an English teacher", and a drug has the dose that it had.
    return said == held or (claim.slot in ("name", "work", "medication") and f" {said} " in f" {held} ")


def _lies_before(report: Report, last: Report) -> bool:
    """Whether it tells of a change, as in "I moved to Leeds in 2009", that is older than what is known."""
    if not (report.claim.event and report.at and last.at):
        return False
    # News of the last months counts even if it overlaps: people say "I moved last week" loosely.
    long_ago = min(last.at.date(), (report.at - _RECENT).date())
    return any(span.last < long_ago for span in dates_in(report.claim.event, report.at)[:1])


def _contradicts(report: Report, fact: Fact, last: Report) -> bool:
    """A city or a job can change on any day. An age follows the calendar, and a name seldom changes."""
    claim = report.claim
    if claim.firm:
        return False
    if claim.slot == "name":
        longer = f" {gist(fact.value)} " in f" {gist(claim.value)} "
        return not longer and (fact.certain or not claim.certain)
    if claim.slot == "age" and report.at and last.at:
        years = (report.at - last.at).days / _YEAR_DAYS
        return not math.floor(years) - 1 < int(claim.value) - int(fact.value) <= math.floor(years) + 1
    return False
