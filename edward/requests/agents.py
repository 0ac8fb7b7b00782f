"""An agent's notes, and its hooks."""

from collections.abc import Iterator
from typing import Literal

from edward.access import Action
from edward.replies.agents import Briefing, Noted, NoteKind, TurnKept
from edward.requests.base import Name, Operation, Query, Read, Request, Text
from edward.requests.events import Event


class Remember(Request):
    """Stores an agent's note, with secrets masked. It counts at once, and is not ranked as chatter."""

    operation = Operation("POST /notes", "write", Noted, "remember(text, kind)", mints_id=True)
    text: Query
    kind: NoteKind = "decision"
    project: Name | None = None
    """Without one, the note holds in every project."""
    id: Name | None = None
    """For a new note. Sending it again stores nothing new."""
    replaces: Name | None = None
    """The id of a note. It takes this text, and keeps its earlier one out of recall."""

    def also_needs(self) -> tuple[Action, ...]:
        return ("read", "edit") if self.replaces else ()


class StartSession(Read):
    """The notes that hold in a project, the latest first, and how many facts wait for review."""

    operation = Operation("POST /hook/start", "read", Briefing)
    session: Name
    compacted: bool = False
    """The agent has lost the session's earlier turns, so they may be recalled."""


class Turn(Read):
    """Keeps a coding agent's prompt or final reply, said `at` a time, with secrets masked.

    The reply is JSON Lines: for a prompt, `{context, ids}` with what bears on it; then `{stored}`.
    """

    operation = Operation("POST /hook/turn", ("read", "write"), Iterator[Briefing | TurnKept])
    session: Name
    speaker: Literal["user", "assistant"]
    text: Text


class LateTurn(Request):
    """Keeps a turn that a hook has cleaned itself. A known id is the same turn, however it is spaced."""

    operation = Operation("POST /hook/late", "write", TurnKept)
    event: Event
