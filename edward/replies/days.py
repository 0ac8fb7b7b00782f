"""Replies about a day, and about a period."""

from typing_extensions import TypedDict

from edward.model import EntityKind
from edward.replies.entities import CitedFact, FeltReply, Quote
from edward.replies.lines import LineReply


class Present(TypedDict):
    """Someone or something named in a period."""

    name: str
    kind: EntityKind
    lines: int
    new: bool
    """No earlier line names it."""
    source: Quote


class DayMoment(TypedDict):
    id: str
    title: str
    memory: bool
    lines: list[LineReply]


class DayReply(TypedDict):
    day: str
    moments: list[DayMoment]
    """In order, with the day's first `limit` lines."""
    total: int
    """How many lines were said that day."""
    spoken_of: list[Quote]
    """What lines of other days say of this one."""
    people: list[Present]
    places: list[Present]
    """Places and organisations."""
    mood: FeltReply | None


class DayPage(DayReply):
    previous: str | None
    """The nearest earlier day that has lines."""
    next: str | None
    anniversaries: list[DayReply]
    """If asked for: the same day in each earlier year that has lines on it, the latest first."""
    revision: int


class Change(CitedFact):
    at: str
    ended: bool


class Plan(TypedDict):
    first: str
    last: str
    source: Quote


class PeriodMood(FeltReply):
    change: float | None
    """In valence, from the period of the same length before."""
    high: Quote | None
    low: Quote | None


class Digest(TypedDict):
    first: str
    last: str
    lines: int
    days: int
    """How many of its days have lines."""
    events: list[Quote]
    """The main ones, in order."""
    people: list[Present]
    places: list[Present]
    changes: list[Change]
    """The Facts that began or ended."""
    mood: PeriodMood | None
    plans: list[Plan]
    """Days after the period, or after today, that were spoken of by its end."""
    previous: str | None
    """The nearest earlier day that has lines."""
    revision: int
