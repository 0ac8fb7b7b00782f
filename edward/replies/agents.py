"""Replies to an agent's notes and hooks."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

NoteKind = Literal["decision", "preference", "gotcha"]
NoteState = Literal["holds", "replaced", "retired", "dismissed"]


class NoteSource(TypedDict):
    id: str
    speaker: str
    at: str | None


class NoteReply(TypedDict):
    id: str
    kind: NoteKind
    """A `preference` is a standing rule, and a `gotcha` a problem with its fix."""
    text: str
    """The user's words, the proposal that they agreed to, or what someone wrote as the note."""
    outcome: str | None
    """What the assistant replied: what it did, or the fix."""
    project: str | None
    """None for a note that holds in every project."""
    at: str | None
    state: NoteState
    derived: bool
    """Whether Edward noticed it in a turn. If not, someone stored it as a note."""
    edited: bool
    earlier: NotRequired[list[str]]
    """With `history`: what a stored note said before it was replaced or edited, the oldest first."""
    replaced_by: str | None
    """The id of the later note that took its place."""
    later: list[str]
    """The ids of later notes or turns that may have changed it."""
    files: list[str]
    """The files that the turn changed."""
    sources: list[NoteSource]
    """The lines that it quotes."""


class NoteList(TypedDict):
    notes: list[NoteReply]
    total: int
    revision: int


class Noted(TypedDict):
    id: str
    text: str
    """As stored, with secrets masked."""
    kind: NoteKind
    project: str | None
    """None for a note that holds in every project."""
    replaced: str | None
    """The text that is no longer recalled."""
    duplicate: bool
    """Whether a note said this already. If so, `id` is that note's and nothing was stored."""
    may_contradict: list[NoteReply]
    """Earlier notes on the same subject. Retire those that no longer hold."""


class RelatedNotes(TypedDict):
    block: str
    notes: list[NoteReply]
    complete: bool
    """Whether the query asked for nothing but these notes."""


class Project(TypedDict):
    name: str
    lines: int


class ProjectList(TypedDict):
    projects: list[Project]


class Briefing(TypedDict):
    context: str
    """What to add to the agent's context. Empty when nothing is worth adding."""
    ids: list[str]
    """The lines that it quotes."""


class TurnKept(TypedDict):
    stored: bool
