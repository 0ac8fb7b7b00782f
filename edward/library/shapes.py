"""What the library's methods take. scripts/write_library.py writes this file."""

from collections.abc import Iterable
from typing import Any, Literal, Required, TypedDict

from edward.library.sending import When as When


class GivenVad(TypedDict, total=False):
    valence: float | None
    arousal: float | None
    dominance: float | None


class About(TypedDict, total=False):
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
    since: When | None
    until: When | None


class Scope(TypedDict, total=False):
    project: str | None
    at: When | None
    since: When | None
    until: When | None
    speaker: str | None
    without_episode: str | None


class Selection(TypedDict, total=False):
    since: When | None
    until: When | None
    ids: str | Iterable[str] | None
    moment: str | None
    import_id: str | None
    source: str | None
    concept: str | None
    query: str | None
