"""Imports, exports and restores."""

from typing import Annotated, Any, Literal

from pydantic import Field

from edward import limits
from edward.access import Action
from edward.model import State
from edward.replies.imports import (
    EventsImported,
    FollowedFolders,
    ImportBegun,
    ImportFinished,
    ImportList,
    ImportUndone,
    MissingForgotten,
    OwnNames,
    SecretsMasked,
    StaleLines,
    StoredSecrets,
)
from edward.requests.base import (
    Limit,
    MindName,
    Name,
    Offset,
    Operation,
    Read,
    Request,
    Shape,
)
from edward.requests.events import Event

Ids = Annotated[list[Name], Field(max_length=limits.BATCH_EVENTS)]
FolderPath = Annotated[str, Field(min_length=1, max_length=4096)]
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


class ImportedEvent(Event):
    was: dict[str, str] = Field(default_factory=dict)
    """Ids under which an earlier reading may have stored this record, each with a digest of that text."""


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
    state: Literal["stopped", "done", "following"] = "done"
    formats: Names = Field(default_factory=list)
    skipped: Annotated[int, Field(ge=0, lt=2**63)] = 0
    speakers: list[str] = Field(default_factory=list)


class ListImports(Read):
    """Each import, with how many of the lines that it first stored are still there."""

    operation = Operation("GET /imports", "read", ImportList, "imports()")


class UndoImport(OneImport):
    """Deletes the lines that only this import gave. Its files can then be imported again."""

    operation = Operation("POST /imports/undo", "delete", ImportUndone, "undo_import(import_id)", slow=True)


class SetOwnNames(Request):
    """Replaces the names by which the user speaks in imported chats."""

    operation = Operation("POST /imports/me", "edit", OwnNames)
    me: Names


class ListStale(Read):
    """Lines that 0.1.0 stored from files which, imported again, did not give them."""

    operation = Operation("GET /imports/stale", "read", StaleLines)
    limit: Limit = 1000
    offset: Offset = 0


class Follow(Request):
    """Keeps the mind in step with a folder. Only the owner's token, on the daemon's machine, may name one."""

    operation = Operation("POST /follow", "admin", FollowedFolders, owner_here=True)
    folder: FolderPath
    me: Names = Field(default_factory=list)
    timezone: Name | None = None
    day_first: bool | None = None


class StopFollowing(Request):
    """Stops following a folder. Its lines stay."""

    operation = Operation("POST /follow/stop", "admin", FollowedFolders)
    folder: FolderPath


class ListFollowed(Read):
    """The folders that the mind follows, each with the lines whose notes were deleted on disk."""

    operation = Operation("GET /follow", ("admin", "read"), FollowedFolders)


class ForgetMissing(Request):
    """Forgets lines whose notes were deleted on disk. A note that comes back is read again."""

    operation = Operation("POST /follow/forget", "delete", MissingForgotten, slow=True)
    ids: Ids


class ListSecrets(Read):
    """The stored lines that hold something that masking would catch."""

    operation = Operation("GET /secrets", "read", StoredSecrets, slow=True)


class MaskSecrets(Request):
    """Masks the secrets in some lines, and in their earlier texts."""

    operation = Operation("POST /secrets/mask", "edit", SecretsMasked, slow=True)
    ids: Ids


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
