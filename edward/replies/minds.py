"""Replies about whole minds."""

from typing_extensions import TypedDict


class MindReply(TypedDict):
    name: str
    lines: int
    revision: int
    created: str


class MindList(TypedDict):
    minds: list[MindReply]


class MindRenamed(TypedDict):
    mind: str
    lines: int


class MindEmptied(TypedDict):
    mind: str
    forgotten: int


class Rebuilt(TypedDict):
    lines: int
    moments: int
    pending: int
    model: str


class Invariants(TypedDict):
    broken: list[str]
    """Each rule that is broken, as a sentence."""
    lines: int
    pending: int
    revision: int
