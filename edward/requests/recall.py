"""Finding lines."""

from typing import Annotated

from pydantic import Field

from edward import limits
from edward.model import Kind
from edward.replies.recall import Recalled
from edward.requests.base import MOST_FIELDS, Name, Operation, Period, Query, Read, Share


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
    kind: Kind | None = None
    episode: Name | None = None
    source: Name | None = None
    tag: Name | None = None
    """One of the line's `tags`, in any case."""
    metadata: Annotated[dict[Name, str | bool | int | float | None], Field(max_length=MOST_FIELDS)] | None = (
        None
    )
    """Values that the line's metadata must have, each alone or in a list."""
    min_relevance: Share = 0.0
    """Leaves out the lines of lower `relevance`."""
    budget: Annotated[int, Field(ge=0, le=limits.LINE_CHARS)] | None = None
    """The most tokens in `block`. It does not bound `nodes`."""
    reinforce: bool = True
    """Strengthens what is recalled, if the token may write."""
    explain: bool = False
