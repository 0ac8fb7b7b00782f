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


class SignInReply(TypedDict):
    id: str
    token: str
    """The name of the token that it stands for."""
    browser: str
    created: str
    used: str
    """When it was last used, to within an hour."""


class SignInList(TypedDict):
    sign_ins: list[SignInReply]
