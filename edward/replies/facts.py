"""Replies about the profile and curated facts."""

from typing import NotRequired

from typing_extensions import TypedDict

from edward.replies.lines import LineReply


class FactReply(TypedDict):
    slot: str
    value: str
    since: str | None
    """None when only undated lines tell it."""
    until: str | None
    sources: list[str]
    """The ids of the lines that tell it. A Fact that was set has none."""
    lines: list[LineReply]
    """The latest few of those lines."""
    certain: bool
    label: NotRequired[str]
    """Which role, code, favourite or rent: `manager`, `locker code`, `film`, `mortgage`."""
    owner: NotRequired[str]
    """Whose Fact it is, if not the user's."""
    doubt: NotRequired[str]
    """The id of a later line which says that it may have changed."""
    id: NotRequired[str]
    """On a Fact that was set or accepted: its id among the authored facts."""


class ProfileReply(TypedDict):
    facts: list[FactReply]
    conflicts: list[FactReply]
    """Claims that are held back, because they contradict a Fact."""
    revision: int


class AuthoredFact(TypedDict):
    id: str
    slot: str
    value: str
    status: str
    """`proposed`, `accepted`, `rejected` or `replaced`; for a slot of the profile, `set` or `retracted`."""
    at: str
    by: str | None
    sources: list[str]
    lines: list[LineReply]
    replaces: str | None
    """The accepted statement that it rewords or, with `withdraws`, proposes to withdraw."""
    withdraws: bool


class AuthoredFacts(TypedDict):
    facts: list[AuthoredFact]
    revision: int


class FactFiles(TypedDict):
    files: dict[str, str]
    """Markdown, by file name."""
    facts: int
    revision: int


class Proposals(TypedDict):
    proposed: list[AuthoredFact]
    known: int
    """How many were already proposed, accepted or rejected."""
    notes: list[str]
    stray: list[str]
    """Places in imported files with text that is not a list item."""


class Curated(Proposals):
    read: int
    """How many lines the language model was shown."""
    before: int | None
    """Send this back to go on with earlier lines. None when there are no more."""
