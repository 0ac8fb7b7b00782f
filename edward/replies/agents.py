"""Replies to an agent's notes and hooks."""

from typing import Literal

from typing_extensions import TypedDict

NoteKind = Literal["decision", "preference", "gotcha"]


class Noted(TypedDict):
    id: str
    text: str
    """As stored, with secrets masked."""
    kind: NoteKind
    project: str | None
    """None for a note that holds in every project."""
    replaced: str | None
    """The text that is no longer recalled."""


class Briefing(TypedDict):
    context: str
    """What to add to the agent's context. Empty when nothing is worth adding."""
    ids: list[str]
    """The lines that it quotes."""


class TurnKept(TypedDict):
    stored: bool
