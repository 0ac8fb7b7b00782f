"""Replies about mood over time."""

from typing_extensions import TypedDict

from edward.replies.lines import LineReply, VadReply


class MoodPoint(VadReply):
    """A day, or a run of days. Its VAD is smoothed over the days around it."""

    first: str
    last: str
    lines: int
    own: VadReply
    """Before smoothing."""
    moment: str
    """The Moment that moved it most."""


class MoodStretch(TypedDict):
    first: str
    last: str
    vad: VadReply
    words: str
    size: int
    """How many lines it rests on."""
    lines: list[LineReply]
    """The line that moved it most in each of a few Moments, the strongest first."""


class MoodReply(TypedDict):
    mood: VadReply
    """The mood now."""
    words: str
    since: str | None
    """The first day asked for, as it was understood."""
    until: str | None
    about: list[str] | None
    """The Concepts that `about` was taken to mean."""
    near_spelling: bool
    lines: int
    mean: VadReply | None
    series: list[MoodPoint]
    highs: list[MoodStretch]
    lows: list[MoodStretch]
    revision: int
