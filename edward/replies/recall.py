"""Replies to a recall."""

from typing import NotRequired

from typing_extensions import TypedDict

from edward.replies.lines import LineReply


class DateReply(TypedDict):
    phrase: str
    first: str
    last: str


class Node(LineReply):
    score: float
    """From 0 to 1. It orders the nodes of one reply, and is not a confidence."""
    relevance: float
    """From 0 to 1: the chance that the line is part of the answer. It means the same in every reply."""
    cosine: float
    """How near the line is to the query in meaning."""
    matched: float
    """The share of the query's words that the line holds, each weighed by its rarity."""
    excerpt: NotRequired[str]
    """For a long line, the part that matches."""
    dates: list[DateReply]
    """The days that the line speaks of, counted from when it was said."""
    shares: NotRequired[dict[str, float]]
    """With `explain`: what each signal and rule added to the line's standing, the largest first."""
    words: NotRequired[list[str]]
    """With `explain`: the query's words that the line holds."""


class Association(TypedDict):
    concept: str
    strength: float
    via: str
    """The Concept of the query that led to it."""


class Understood(TypedDict):
    words: list[str]
    unheard: list[str]
    speakers: list[str]
    span: DateReply | None
    mood: bool


class Recalled(TypedDict):
    block: str
    tokens: int
    revision: int
    nodes: list[Node]
    associations: list[Association]
    facts: list[str]
    """The Facts of the profile that bear on the query. They lead the block."""
    spellings: dict[str, str]
    """Words of the query that the mind never heard, and the near spelling taken for each."""
    warning: NotRequired[str]
    """Names a model that this recall needed and that is not downloaded yet."""
    understood: NotRequired[Understood]
    """With `explain`: how the query was read."""
