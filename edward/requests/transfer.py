"""Imports, exports and restores."""

from typing import Annotated, Any, Literal

from pydantic import Field

from edward import limits
from edward.access import Action
from edward.model import State
from edward.replies.imports import (
    EventsImported,
    ImportBegun,
    ImportFinished,
    ImportList,
    ImportUndone,
    OwnNames,
)
from edward.requests.base import (
    MindName,
    Name,
    Operation,
    Read,
    Request,
    Shape,
)

Names = Annotated[list[Name], Field(max_length=100)]


ExportFormat = Literal["mind", "mind.gz", "markdown", "days", "csv", "graphml", "dataset"]


class BeginImport(Request):
    """Opens an import, under which lines can be stored and later undone."""

    operation = Operation("POST /imports/begin", "write", ImportBegun)
    name: Name
    key: Name | None = None
    """An unfinished import with the same key is carried on."""
    me: Names = Field(default_factory=list)
    """Speakers who are the user. They are remembered."""

    def also_needs(self) -> tuple[Action, ...]:
        return ("edit",) if self.me else ()


class OneImport(Request):
    import_id: Name


class ImportEvents(OneImport):
    """Stores one batch of an import. It is safe to repeat."""

    operation = Operation("POST /imports/events", "write", EventsImported)
    events: Annotated[list[dict[str, Any]], Field(max_length=limits.BATCH_EVENTS)]
    """Events as for `/capture`. A bad one is reported, and the rest go in."""

    def also_needs(self) -> tuple[Action, ...]:
        return ("edit",) if any(event.get("revise") for event in self.events) else ()


class FinishImport(OneImport):
    """Notes how an import ended."""

    operation = Operation("POST /imports/finish", "write", ImportFinished)
    state: Literal["stopped", "done"] = "done"
    formats: Names = Field(default_factory=list)
    skipped: Annotated[int, Field(ge=0, lt=2**63)] = 0
    speakers: list[str] = Field(default_factory=list)


class ListImports(Read):
    """Each import, with how many of the lines that it first stored are still there."""

    operation = Operation("GET /imports", "read", ImportList, "imports()")


class UndoImport(OneImport):
    """Deletes the lines that an import first stored. Its files can then be imported again."""

    operation = Operation("POST /imports/undo", "delete", ImportUndone, "undo_import(import_id)", slow=True)


class SetOwnNames(Request):
    """Replaces the names by which the user speaks in imported chats."""

    operation = Operation("POST /imports/me", "edit", OwnNames)
    me: Names


class Export(Request):
    format: ExportFormat = "mind"
    """`mind` can be restored. `days` is a zip of Markdown, a file a day, and `dataset` is a zip too."""
    min_strength: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 0.0
    """For a data set: the weakest edge, and the least salient Moment, to keep."""
    state: list[State] = Field(default_factory=list)
    """For a data set: the states of the Moments and Concepts to keep."""


class RestoreBackup(Shape):
    only: MindName | None = None
    """The one mind to restore. All of them, by default."""
    to: MindName | None = None
    """Another name for `only`."""
