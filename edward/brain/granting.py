"""Tokens that are limited to some minds and actions."""

import secrets
from functools import cached_property
from hashlib import sha256
from typing import Annotated, Any

from pydantic import Field

from edward import limits
from edward.access import OWNER, Action, Grant
from edward.brain.core import Core
from edward.brain.requests import MindName, Shape
from edward.errors import Conflict, NotFound
from edward.replies.tokens import NewToken, TokenList, TokenReply


class OneToken(Shape):
    name: MindName


class CreateToken(OneToken):
    actions: Annotated[list[Action], Field(min_length=1, max_length=limits.BATCH_EVENTS)]
    minds: Annotated[list[MindName], Field(min_length=1, max_length=limits.BATCH_EVENTS)] | None
    """Null for every mind. It has no default, so that no token reaches them all by an oversight."""


class Granting(Core):
    def create_token(self, request: CreateToken) -> NewToken:
        """Makes a token. It works at once, on every daemon."""
        token = f"edw_{secrets.token_urlsafe(32)}"
        stored = request.model_dump() | {"hash": _hash(token), "created": self.now().isoformat()}
        if (
            request.name == OWNER.name
            or self.graph.run("tokens/create", token=stored)[0]["hash"] != stored["hash"]
        ):
            raise Conflict(f"There is already a token named {request.name!r}.")
        return {**_reply(stored), "token": token}

    def tokens(self, request: Shape) -> TokenList:
        """The tokens that have been made."""
        return {"tokens": [_reply(row["token"]) for row in self.graph.run("tokens/list")]}

    def revoke_token(self, request: OneToken) -> TokenList:
        """Revokes a token at once, on every daemon."""
        [[revoked]] = self.graph.run("tokens/revoke", name=request.name)
        self.working.end_token_era()
        if not revoked:
            raise NotFound(f"There is no token named {request.name!r}.")
        return self.tokens(request)

    def grant(self, token: str) -> Grant | None:
        """What a token may do. One that was found is trusted until the era in Redis ends."""
        era, hashed = self.working.token_era(), _hash(token)
        if (known := self._grants.get(hashed)) and known[0] == era:
            return known[1]
        self._grants.pop(hashed, None)
        for name, actions, minds in self.graph.run("tokens/find", hash=hashed):
            grant = Grant(name, frozenset(actions), None if minds is None else frozenset(minds))
            self._grants[hashed] = era, grant
            return grant
        return None

    @cached_property
    def _grants(self) -> dict[str, tuple[bytes, Grant]]:
        return {}


def _hash(token: str) -> str:
    # A token is 256 random bits, so a fast hash is as hard to reverse as a slow one.
    return sha256(token.encode()).hexdigest()


def _reply(stored: dict[str, Any]) -> TokenReply:
    return {
        "name": stored["name"],
        "actions": stored["actions"],
        "minds": stored.get("minds"),
        "created": stored["created"],
    }
