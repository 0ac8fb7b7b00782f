"""Tokens that are limited to some minds and actions."""

import secrets
from hashlib import sha256

from edward.access import OWNER, Grant
from edward.engine.engine import Engine
from edward.errors import Conflict, NotFound
from edward.replies.tokens import NewToken, TokenList, TokenReply
from edward.requests.admin import CreateToken, ListTokens, RevokeToken
from edward.store.tokens import TokenRepository


class TokenService:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._stored = engine, TokenRepository(engine.graph)
        self._grants: dict[str, tuple[bytes, Grant]] = {}  # by hash, each with the era in which it was read

    def create_token(self, request: CreateToken) -> NewToken:
        token, created = f"edw_{secrets.token_urlsafe(32)}", self._engine.now().isoformat()
        made = TokenReply(
            name=request.name, actions=list(request.actions), minds=request.minds, created=created
        )
        if request.name == OWNER.name or not self._stored.create(made, _hash(token)):
            raise Conflict(f"There is already a token named {request.name!r}.")
        return {**made, "token": token}

    def tokens(self, request: ListTokens) -> TokenList:
        return {"tokens": self._stored.all()}

    def revoke_token(self, request: RevokeToken) -> TokenList:
        revoked = self._stored.revoke(request.name)
        self._engine.working.end_token_era()
        if not revoked:
            raise NotFound(f"There is no token named {request.name!r}.")
        return {"tokens": self._stored.all()}

    def grant(self, token: str) -> Grant | None:
        """What a token may do. It is cached until `token_era` changes, which any revocation causes."""
        era, hashed = self._engine.working.token_era(), _hash(token)
        if (known := self._grants.get(hashed)) and known[0] == era:
            return known[1]
        self._grants.pop(hashed, None)
        if grant := self._stored.find(hashed):
            self._grants[hashed] = era, grant
        return grant


def _hash(token: str) -> str:
    # A token is 256 random bits, so a fast hash is as hard to reverse as a slow one.
    return sha256(token.encode()).hexdigest()
