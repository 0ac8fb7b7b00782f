"""A day, and the digest of a period. Both are made of the lines' own sentences."""

import calendar
import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date, timedelta
from itertools import islice

import numpy as np

from edward.engine.engine import Engine
from edward.errors import BadInput
from edward.language.dates import parse_bound
from edward.memory.arrays import Flags
from edward.memory.entities import Entity
from edward.memory.index import UNDATED
from edward.memory.plans import calls_off, is_called_off
from edward.model import Span, is_chatter
from edward.replies.days import Change, DayMoment, DayPage, DayReply, Digest, PeriodMood, Plan, Present
from edward.requests.lines import ShowDay, ShowDigest
from edward.services.highlights import Highlights, felt_reply, is_shown
from edward.services.replies import line_reply

USUAL_DAYS = 7
LEAST_EVENTS, MOST_EVENTS = 5, 16
NAMES_SHOWN = 10
PLANS_SHOWN = 8
CHANGES_SHOWN = 20
SPOKEN_OF_SHOWN = 10
LONGEST_PLAN_DAYS = 31
LINES_FOR_CHANGES = 5000  # how many of the latest are searched for a plan being called off
# A plan that was told before the period counts if it is this near.
NEAR_DAYS = 14
LEAST_SWING = 0.08

_BOUND = r"\b(?:after|before|since|until|till?)(?: the end of)?"  # such a date is no plan


class DayService:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def day(self, request: ShowDay) -> DayPage:
        with self._engine.read(request) as view:
            view.check_model()
            day, last, _ = parse_bound(request.day or "today", view.now)
            if day != last:
                raise BadInput(f"{request.day!r} is more than one day; `edward digest` reads a period.")
            highlights = Highlights(view, self._engine.settings)
            days = _days_with_lines(highlights)
            earlier = [one for one in reversed(days) if request.anniversaries and _is_anniversary(one, day)]
            return {
                **_day(highlights, day, request.limit),
                "previous": next((one.isoformat() for one in reversed(days) if one < day), None),
                "next": next((one.isoformat() for one in days if one > day), None),
                "anniversaries": [_day(highlights, one, request.limit) for one in earlier],
                "revision": view.head.revision,
            }

    def digest(self, request: ShowDigest) -> Digest:
        with self._engine.read(request) as view:
            view.check_model()
            today = view.now.date()
            week = Span(today - timedelta(USUAL_DAYS - 1), today)
            span = parse_bound(request.period, view.now) if request.period else week
            return digest(Highlights(view, self._engine.settings), span)


def digest(highlights: Highlights, span: Span) -> Digest:
    view, rows = highlights.view, _rows_in(highlights, span)
    days = len(np.unique(view.index.day[rows]))
    most = min(max(round(2 * math.sqrt(days)), LEAST_EVENTS), MOST_EVENTS)
    people, places = _present(highlights, rows, span.first)
    earlier = (one for one in reversed(_days_with_lines(highlights)) if one < span.first)
    return {
        "first": span.first.isoformat(),
        "last": span.last.isoformat(),
        "lines": len(rows),
        "days": days,
        "events": [highlights.quote(row) for row in highlights.main(rows, most)],
        "people": people,
        "places": places,
        "changes": sorted(_changes(highlights, span), key=lambda change: change["at"])[-CHANGES_SHOWN:],
        "mood": _mood(highlights, span, rows),
        "plans": _plans(highlights, span),
        "previous": next(map(date.isoformat, earlier), None),
        "revision": view.head.revision,
    }


def _day(highlights: Highlights, day: date, limit: int) -> DayReply:
    view, rows = highlights.view, highlights.in_order(_rows_in(highlights, Span(day, day)))
    by_moment, shown = defaultdict[int, list[int]](list), set(rows[:limit])
    for row in rows:
        by_moment[view.timeline.moment_of.item(row)].append(row)
    moments: list[DayMoment] = [
        {
            "id": (moment := view.moment(its[0])).id,
            "title": highlights.title(its),
            "memory": highlights.is_memory(moment),
            "lines": [line_reply(view.timeline, row) for row in its if row in shown],
        }
        for its in by_moment.values()
        if its[0] in shown
    ]
    told, firsts, lasts = view.index.dates[:, : view.index.dates_held]
    of_day = (firsts == day.toordinal()) & (lasts == firsts) & (view.index.day[told] != firsts)
    spoken_of = highlights.in_order(set(told[of_day & highlights.seen[told]].tolist()))[-SPOKEN_OF_SHOWN:]
    people, places = _present(highlights, rows, day)
    return {
        "day": day.isoformat(),
        "moments": moments,
        "total": len(rows),
        "spoken_of": [
            highlights.quote(
                row, [one.phrase for one in view.timeline.lines[row].reading.dates if one.first == day]
            )
            for row in spoken_of
        ],
        "people": people,
        "places": places,
        "mood": felt_reply(felt.mean) if (felt := highlights.felt(rows)) else None,
    }


def _dated(highlights: Highlights) -> Flags:
    dated: Flags = highlights.seen & (highlights.view.index.day != UNDATED)
    return dated


def _rows_in(highlights: Highlights, span: Span) -> list[int]:
    day = highlights.view.index.day
    inside = _dated(highlights) & (day >= span.first.toordinal()) & (day <= span.last.toordinal())
    return list(np.flatnonzero(inside).tolist())


def _days_with_lines(highlights: Highlights) -> list[date]:
    return [
        date.fromordinal(day) for day in np.unique(highlights.view.index.day[_dated(highlights)]).tolist()
    ]


def _is_anniversary(then: date, day: date) -> bool:
    """29 February comes round on the 28th, in a year that lacks it."""
    if (then.month, then.day) == (2, 29) and not calendar.isleap(day.year):
        then = then.replace(day=28)
    return then.year < day.year and (then.month, then.day) == (day.month, day.day)


def _present(
    highlights: Highlights, rows: Collection[int], first: date
) -> tuple[list[Present], list[Present]]:
    """The people and pets in some rows, and the places and organisations."""
    wanted, days = set(rows), highlights.view.index.day
    found = [(entity, inside) for entity in highlights.entities.all if (inside := entity.rows & wanted)]
    found.sort(key=lambda one: -len(one[1]))

    def present(entity: Entity, inside: set[int]) -> Present:
        best = max(sorted(inside.intersection(entity.mentions) or inside), key=highlights.scores.item)
        return {
            "name": entity.name,
            "kind": entity.kind,
            "lines": len(inside),
            "new": bool(days[list(entity.rows)].min() >= first.toordinal()),
            "source": highlights.quote(best, highlights.words_for(entity.concepts)),
        }

    def shown(*kinds: str) -> list[Present]:
        return [present(*one) for one in [one for one in found if one[0].kind in kinds][:NAMES_SHOWN]]

    return shown("person", "pet"), shown("place", "organisation")


def _changes(highlights: Highlights, span: Span) -> Iterator[Change]:
    for fact in filter(is_shown, highlights.view.profile.everyones()):
        for at, ended in (fact.until, True), (fact.since, False):
            if at and span.first <= at.date() <= span.last:
                yield {**highlights.cited(fact), "at": at.date().isoformat(), "ended": ended}


def _mood(highlights: Highlights, span: Span, rows: Sequence[int]) -> PeriodMood | None:
    if not (felt := highlights.felt(rows)):
        return None
    start = max(2 * span.first.toordinal() - span.last.toordinal() - 1, 1)
    earlier = Span(date.fromordinal(start), date.fromordinal(max(span.first.toordinal() - 1, 1)))
    before = highlights.felt(_rows_in(highlights, earlier))
    view = highlights.view
    own = [row for row in rows if view.head.is_me(view.timeline.lines[row].speaker)]
    # Weighing by prominence keeps a cheerful "thanks!" from being the high point.
    swings = (view.index.vad[own, 0] - 0.5) * np.clip(1 + highlights.scores[own] / 4, 0, None)
    high, low = int(swings.argmax()), int(swings.argmin())
    return {
        **felt_reply(felt.mean),
        "change": round(felt.mean.valence - before.mean.valence, 3) if before else None,
        "high": highlights.quote(own[high]) if swings[high] >= LEAST_SWING else None,
        "low": highlights.quote(own[low]) if swings[low] <= -LEAST_SWING else None,
    }


def _plans(highlights: Highlights, span: Span) -> list[Plan]:
    """For each span of days that lies ahead, the last line that spoke of it, unless it was called off."""
    view = highlights.view
    end = min(span.last, view.now.date()).toordinal()
    told, firsts, lasts = view.index.dates[:, : view.index.dates_held]
    said = view.index.day[told]
    ahead = highlights.seen[told] & (said <= end) & (firsts > end) & (lasts - firsts < LONGEST_PLAN_DAYS)
    ahead &= (said >= span.first.toordinal()) | (firsts <= max(end + NEAR_DAYS, span.last.toordinal()))
    latest = {
        (one.first, one.last): (row, one.phrase)
        for row in highlights.in_order(set(told[ahead].tolist()))
        if not is_chatter(line := view.timeline.lines[row])
        for one in line.reading.dates
        if one.first.toordinal() > end
        and (one.last - one.first).days < LONGEST_PLAN_DAYS
        and not re.search(rf"{_BOUND} {re.escape(one.phrase)}", line.text, re.IGNORECASE)
    }
    lines = view.timeline.lines
    first_told = min((view.index.day.item(row) for row, _ in latest.values()), default=end)
    since = _rows_in(highlights, Span(date.fromordinal(first_told), date.fromordinal(end))) if latest else []
    changes = [lines[row] for row in since[-LINES_FOR_CHANGES:] if calls_off(lines[row])]
    plans: Iterator[Plan] = (
        {"first": first.isoformat(), "last": last.isoformat(), "source": highlights.quote(row, [phrase])}
        for (first, last), (row, phrase) in sorted(latest.items())
        if not is_called_off(lines[row], phrase, (one for one in changes if one.at > lines[row].at))
    )
    return list(islice(plans, PLANS_SHOWN))
