"""What the library's methods take."""

from datetime import date, datetime
from typing import Any, Literal, Required, TypedDict

When = datetime | date | str
"""A datetime with no zone is in this machine's. A string is ISO 8601."""


class GivenVad(TypedDict, total=False):
    """Each is from 0 to 1. What is left out is appraised from the text."""

    valence: float
    arousal: float
    dominance: float


class About(TypedDict, total=False):
    """What a line has besides its text."""

    id: str | None
    speaker: str | None
    at: When | None
    episode: str | None
    project: str | None
    source: str | None
    kind: Literal["said", "decision", "preference", "gotcha"]
    vad: GivenVad | None
    metadata: dict[str, Any] | None
    revise: bool


class Event(About, total=False):
    text: Required[str]


class Period(TypedDict, total=False):
    """Both ends are included. A string may also be in words, such as "last week"."""

    since: When | None
    until: When | None


class Scope(Period, total=False):
    """Which lines a question is about. `at` is the time of asking: later lines are not seen."""

    speaker: str | None
    project: str | None
    at: When | None
    without_episode: str | None


class Selection(Period, total=False):
    """A line must fit all that is given. `query` picks the lines that have every one of its words."""

    ids: list[str] | None
    moment: str | None
    import_id: str | None
    source: str | None
    concept: str | None
    query: str | None


def sendable(fields: dict[str, Any]) -> dict[str, Any]:
    """The fields that are given, with times in ISO 8601."""
    return {name: _iso(value) for name, value in fields.items() if value is not None}


def _iso(value: Any) -> Any:
    if isinstance(value, datetime) and value.utcoffset() is None:
        value = value.astimezone()  # The daemon may run in another zone.
    return value.isoformat() if isinstance(value, date) else value
