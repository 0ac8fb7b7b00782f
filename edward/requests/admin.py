"""Whole minds, tokens and the store."""

from typing import Annotated

from pydantic import Field

from edward import limits
from edward.access import Action
from edward.replies.compaction import Compacted, Upkeep
from edward.replies.lines import DaemonStatus
from edward.replies.minds import Invariants, MindEmptied, MindList, MindRenamed, Rebuilt
from edward.replies.tokens import NewToken, SignInList, TokenList
from edward.requests.base import MindName, Name, Operation, Read, Request, Shape


class ShowStatus(Read):
    """Counts, the mood now, how many lines wait to be learned or read anew, and the processes."""

    operation = Operation("GET /status", "read", DaemonStatus, "status()")


class ListMinds(Shape):
    """Every mind, with its size."""

    operation = Operation("GET /minds", "admin", MindList, "minds()")


class RenameMind(Request):
    """Gives a mind another name, which must be free."""

    operation = Operation("POST /minds/rename", "admin", MindRenamed, across_minds=True)
    to: MindName


class ResetMind(Request):
    """Deletes all that a mind holds, for good, and keeps its name."""

    operation = Operation("POST /minds/reset", "delete", MindEmptied, "reset()", slow=True)


class DeleteMind(Request):
    """Deletes a mind and all that it holds."""

    operation = Operation("POST /minds/delete", "delete", MindEmptied, slow=True)


class CheckInvariants(Request):
    """Checks the rules that a mind's graph must keep. Writers wait meanwhile."""

    operation = Operation("GET /invariants", "admin", Invariants, slow=True)


class Rebuild(Request):
    """Derives vectors, Moments and the graph anew from the lines, and keeps all that was authored."""

    operation = Operation("POST /rebuild", "admin", Rebuilt, slow=True)


class Compact(Shape):
    """Erases forgotten text from the disk, for every mind."""

    operation = Operation("POST /compact", "admin", Compacted, slow=True)


class ShowUpkeep(Shape):
    """The last backup, work in the background that keeps failing, and rebuilds under way."""

    operation = Operation("GET /upkeep", "admin", Upkeep)


class ListTokens(Shape):
    """The tokens that have been made."""

    operation = Operation("GET /tokens", "admin", TokenList)


class CreateToken(Shape):
    """Makes a token. It works at once, on every daemon."""

    operation = Operation("POST /tokens", "admin", NewToken)
    name: MindName
    actions: Annotated[list[Action], Field(min_length=1, max_length=limits.BATCH_EVENTS)]
    minds: Annotated[list[MindName], Field(min_length=1, max_length=limits.BATCH_EVENTS)] | None
    """Null for every mind. It has no default, so that no token reaches them all by an oversight."""


class RevokeToken(Shape):
    """Revokes a token and its sign-ins at once, on every daemon."""

    operation = Operation("POST /tokens/revoke", "admin", TokenList)
    name: MindName


class ListSignIns(Shape):
    """The browsers that are signed in to the page, the last used first."""

    operation = Operation("GET /sign-ins", "admin", SignInList)


class RevokeSignIns(Shape):
    """Signs browsers out at once, on every daemon, and lists those that are left."""

    operation = Operation("POST /sign-ins/revoke", "admin", SignInList)
    ids: Annotated[list[Name], Field(max_length=limits.BATCH_EVENTS)] = Field(default_factory=list)
    all: bool = False
