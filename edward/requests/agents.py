"""An agent's notes, and its hooks."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from edward import limits
from edward.access import Action
from edward.replies.agents import (
    Briefing,
    Noted,
    NoteKind,
    NoteList,
    NoteReply,
    NoteState,
    ProjectList,
    RelatedNotes,
    TurnKept,
)
from edward.requests.base import Limit, Name, Offset, Operation, Query, Read, Request, Text
from edward.requests.events import Event


class Remember(Request):
    """Stores an agent's note, with secrets masked. A repeat is stored once."""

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


class ListNotes(Read):
    """Notes, the latest first: those that were stored as notes, and those noticed in an agent's turns."""

    operation = Operation("GET /notes", "read", NoteList, "notes()")
    kind: NoteKind | None = None
    state: NoteState | Literal["all"] = "holds"
    history: bool = False
    """Also give what each stored note said before."""
    limit: Limit = 200
    offset: Offset = 0


class RelateNotes(Read):
    """The notes that a query asks for, and those that have changed what some recalled lines say."""

    operation = Operation("POST /notes/related", "read", RelatedNotes)
    query: Query
    ids: Annotated[list[Name], Field(max_length=limits.RECALL_LINES)]


class NoteChange(Request):
    id: Name

    def also_needs(self) -> tuple[Action, ...]:
        return ("read",)


class EditNote(NoteChange):
    """Changes a note's text, kind or reach. A turn that it was noticed in stays as it was said."""

    operation = Operation("POST /notes/edit", "edit", NoteReply, "edit_note(id, text)")
    text: Query | None = None
    kind: NoteKind | None = None
    everywhere: bool | None = None
    """Whether it holds in every project, or only in the one where it was made."""


class RetireNote(NoteChange):
    """Marks a note as no longer holding. It holds again if the user says it again."""

    operation = Operation("POST /notes/retire", "edit", NoteReply, "retire_note(id)")


class DismissNote(NoteChange):
    """Marks a note as one that never should have been. The same words make no note again."""

    operation = Operation("POST /notes/dismiss", "edit", NoteReply, "dismiss_note(id)")


class RestoreNote(NoteChange):
    """Makes a retired, dismissed or replaced note hold again."""

    operation = Operation("POST /notes/restore", "edit", NoteReply, "restore_note(id)")


class ListProjects(Read):
    """The projects that have lines, by name."""

    operation = Operation("GET /projects", "read", ProjectList)


class StartSession(Read):
    """Where a project's last session stopped, the notes that hold, and how many facts wait for review."""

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
    files: list[Name] = Field(default_factory=list, max_length=limits.TURN_FILES)
    """The files that a reply changed."""


class LateTurn(Request):
    """Keeps a turn that a hook has cleaned itself. A known id is the same turn, however it is spaced."""

    operation = Operation("POST /hook/late", "write", TurnKept)
    event: Event
