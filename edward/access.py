"""What a token may do."""

from dataclasses import dataclass
from typing import Literal, get_args

from edward.errors import Forbidden

Action = Literal["read", "write", "edit", "delete", "export", "admin"]
ACTIONS: tuple[Action, ...] = get_args(Action)


@dataclass(frozen=True, slots=True)
class Grant:
    name: str
    actions: frozenset[Action]
    minds: frozenset[str] | None = None  # None is every mind

    def check(self, action: Action, mind: str | None) -> None:
        """`mind` is None for what reaches across minds, which only a token for every mind may do."""
        if action not in self.actions:
            raise Forbidden(f"This token is not allowed to {action}.")
        if self.minds is not None and mind not in self.minds:
            raise Forbidden("This token is limited to other minds.")


OWNER = Grant("owner", frozenset(ACTIONS))
