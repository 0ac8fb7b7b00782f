"""Tokens. Only their hashes are stored."""

from edward.access import Grant
from edward.replies.tokens import TokenReply
from edward.store.graph import Runner


class TokenRepository:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    def create(self, token: TokenReply, hashed: str) -> bool:
        """False if another token has that name."""
        return bool(self._runner.run("tokens/create", token={**token, "hash": hashed})[0]["hash"] == hashed)

    def find(self, hashed: str) -> Grant | None:
        for name, actions, minds in self._runner.run("tokens/find", hash=hashed):
            return Grant(name, frozenset(actions), None if minds is None else frozenset(minds))
        return None

    def all(self) -> list[TokenReply]:
        return [
            {
                "name": one["name"],
                "actions": one["actions"],
                "minds": one.get("minds"),
                "created": one["created"],
            }
            for [one] in self._runner.run("tokens/list")
            if "stands_for" not in one
        ]

    def revoke(self, name: str) -> bool:
        return bool(self._runner.run("tokens/revoke", name=name)[0]["revoked"])
