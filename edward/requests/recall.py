"""Finding lines."""

from typing import Annotated

from pydantic import Field

from edward import limits
from edward.replies.recall import Recalled
from edward.requests.base import Name, Operation, Period, Query, Read


class Scope(Period, Read):
    """Which lines a search is about."""

    speaker: Name | None = None
    without_episode: Name | None = None
    """An episode to leave out, such as the conversation that is asking."""


class Recall(Scope):
    """The lines that best match a query, a block that quotes them, and what the mind associates."""

    operation = Operation("POST /recall", "read", Recalled, "recall(query, k)")
    query: Query
    k: Annotated[int, Field(ge=1, le=limits.RECALL_LINES)] = 10
    budget: Annotated[int, Field(ge=0, le=limits.LINE_CHARS)] | None = None
    """The most tokens in `block`. It does not bound `nodes`."""
    reinforce: bool = True
    """Strengthens what is recalled, if the token may write."""
    explain: bool = False
