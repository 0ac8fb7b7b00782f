"""Replies about imports, exports and restores."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

ImportState = Literal["running", "stopped", "done"]


class ImportBegun(TypedDict):
    import_id: str


class RefusedEvent(TypedDict):
    index: int
    reason: str


class EventsImported(TypedDict):
    stored: int
    duplicates: int
    revised: int
    forgotten: int
    conflicts: list[str]
    refused: list[RefusedEvent]


class ImportFinished(TypedDict):
    knows_user: bool
    """Whether one of the speakers is known to be the user."""


class ImportProblem(TypedDict):
    place: str
    reason: str


class ImportReport(TypedDict):
    stored: int
    duplicates: int
    skipped: int
    """Records and files that could not be read or stored. `problems` has the first of them."""
    import_id: str | None
    revised: int
    """Those of `stored` that replaced an earlier text."""
    forgotten: int
    """Lines left out because they were once forgotten."""
    found: int
    state: ImportState
    dry_run: bool
    formats: dict[str, int]
    first: str | None
    last: str | None
    speakers: dict[str, int]
    left_out: dict[str, int]
    """How many sound records, files and folders were not stored, for each reason."""
    left_out_records: list[ImportProblem]
    """Each of those, when the import was asked to explain."""
    problems: list[ImportProblem]
    notes: list[str]
    bytes_read: int
    bytes: int


class ImportReply(TypedDict):
    id: str
    name: str
    at: str
    state: ImportState
    formats: list[str]
    lines: int
    skipped: int


class ImportList(TypedDict):
    imports: list[ImportReply]
    me: list[str]
    revision: int


class ImportUndone(TypedDict):
    import_id: str
    removed: int


class OwnNames(TypedDict):
    me: list[str]


class RestoredMind(TypedDict):
    mind: str
    lines: int
    nodes: int
    edges: int


class Restored(TypedDict):
    minds: list[RestoredMind]
    deleted: NotRequired[list[str]]
    """The minds of the backup that were deleted after it was made, and so were left out."""
