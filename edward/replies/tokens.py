"""Replies about tokens."""

from typing_extensions import TypedDict


class TokenReply(TypedDict):
    name: str
    actions: list[str]
    minds: list[str] | None
    """Null for every mind."""
    created: str


class NewToken(TokenReply):
    token: str
    """Shown once. Edward keeps only its hash."""


class TokenList(TypedDict):
    tokens: list[TokenReply]
