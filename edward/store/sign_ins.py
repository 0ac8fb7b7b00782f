"""Browsers' sign-ins. Each is a `Token` node that stands for another token, and holds only a hash."""

from collections.abc import Iterable
from typing import NamedTuple

from edward.access import OWNER, Grant
from edward.store.graph import Runner


class SignIn(NamedTuple):
    id: str
    stands_for: str  # a token's name
    browser: str
    created: str
    used: float


class Bearer(NamedTuple):
    id: str
    used: float
    grant: Grant


class SignInRepository:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    def create(self, sign_in: SignIn, hashed: str) -> None:
        node = {**sign_in._asdict(), "name": _node_name(sign_in.id), "hash": hashed}
        self._runner.run("tokens/create", token=node)

    def find(self, hashed: str) -> Bearer | None:
        for id_, used, name, actions, minds in self._runner.run("tokens/sign_in_find", hash=hashed):
            if name == OWNER.name:
                return Bearer(id_, used, OWNER)
            if actions:
                grant = Grant(name, frozenset(actions), None if minds is None else frozenset(minds))
                return Bearer(id_, used, grant)
        return None

    def all(self) -> list[SignIn]:
        nodes = (node for [node] in self._runner.run("tokens/list") if "stands_for" in node)
        return [SignIn(*(node[field] for field in SignIn._fields)) for node in nodes]

    def touch(self, sign_in_id: str, now: float) -> None:
        self._runner.run("tokens/sign_in_touch", name=_node_name(sign_in_id), now=now)

    def revoke(self, ids: Iterable[str]) -> None:
        self._runner.run("tokens/sign_in_revoke", names=[_node_name(one) for one in ids])


def _node_name(sign_in_id: str) -> str:
    # A token's name cannot hold a tab, so the two kinds never clash.
    return f"sign-in\t{sign_in_id}"
