"""Replies to a question, and to a turn of chat."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from edward.replies.facts import FactReply
from edward.replies.recall import Node


class Source(Node):
    quote: str
    """The words of the line that the answer rests on."""
    marked: str
    """The part of `quote` that answers, or nothing."""


class EarlierValue(TypedDict):
    short: str
    at: str | None
    source: Source


class Answered(TypedDict):
    status: Literal["answered", "unknown", "ambiguous"]
    answer: str
    short: str
    """The answer alone, such as a name, a date or a number. It is empty unless `status` is `answered`."""
    earlier: list[EarlierValue]
    """The values that the answer replaced, the newest first."""
    revision: int
    sources: list[Source]
    """When `unknown`, the closest lines. A language model's `[1]` cites the first of these."""
    model: NotRequired[str]
    """The language model that wrote `answer`. Without it, `answer` is quoted from memory."""
    warning: NotRequired[str]
    """Why the language model's answer was not used, or why the reader is missing."""


class Piece(TypedDict):
    piece: str


class Remembered(TypedDict):
    id: str
    text: str
    at: str | None
    score: float


class Retrieved(TypedDict):
    results: list[Remembered]
    count: int


class Stored(TypedDict):
    id: str
    stored: int


class Chatted(TypedDict):
    response: str
    memories_used: list[Remembered]
    memories_count: int
    profile: list[FactReply]
    warning: NotRequired[str]
    """Why the language model did not write `response`."""
