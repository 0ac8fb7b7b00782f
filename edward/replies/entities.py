"""Replies about people, pets, places and organisations."""

from typing import Literal

from typing_extensions import TypedDict

from edward.model import EntityKind
from edward.replies.lines import VadReply


class Quote(TypedDict):
    """A sentence or two of one line, word for word."""

    id: str
    """The line's."""
    text: str
    speaker: str
    at: str | None
    moment: str


class EntityReply(TypedDict):
    name: str
    kind: EntityKind
    aliases: list[str]
    lines: int
    """The lines that name it or, for a speaker, that they said."""
    first: str | None
    last: str | None


class EntityList(TypedDict):
    entities: list[EntityReply]
    total: int
    revision: int


class CitedFact(TypedDict):
    text: str
    since: str | None
    until: str | None
    in_doubt: bool
    """A later line says that it may have changed."""
    sources: list[Quote]


class MonthOfMentions(TypedDict):
    month: str
    """Such as `2026-03`."""
    lines: int
    valence: float | None
    """Of the user's own lines among them."""


class Companion(TypedDict):
    name: str
    kind: EntityKind | None
    """Null for a Concept that is not a name."""
    lines: int
    """The lines that hold both."""
    lift: float
    """How many times more often than chance they meet."""
    source: Quote


class FeltReply(TypedDict):
    vad: VadReply
    words: str


class EntityPage(TypedDict):
    """With no match, or with close rivals in `choices`, `entity` is null and the rest is empty."""

    entity: EntityReply | None
    match: Literal["exact", "inflected", "part", "near", "ambiguous", "none"]
    choices: list[str]
    """Others that the name may mean."""
    concepts: list[str]
    """The names of its Concepts in the graph."""
    who: list[Quote]
    """The sentences that say who or what it is."""
    facts: list[CitedFact]
    """What holds now."""
    earlier: list[CitedFact]
    first: Quote | None
    last: Quote | None
    months: list[MonthOfMentions]
    mood: FeltReply | None
    companions: list[Companion]
    """The names that go with it."""
    topics: list[Companion]
    moments: list[Quote]
    """From its main Moments, in order of time."""
    revision: int
