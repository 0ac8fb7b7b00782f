"""Replies about imports, exports and restores."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

ImportState = Literal["running", "stopped", "done", "following"]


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
    stale: int
    """Lines that 0.1.0 stored from the same files, which they did not give this time."""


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
    """Those that it stored, or took over from an import that was undone."""
    shared: int
    """Those of its lines that another import gave too. Undoing it leaves them."""
    only_here: int
    """Those that undoing it removes."""
    skipped: int


class ImportList(TypedDict):
    imports: list[ImportReply]
    me: list[str]
    revision: int


class ImportUndone(TypedDict):
    import_id: str
    removed: int
    kept: int
    """Lines that stay, because another import gave them too."""
    no_longer_me: list[str]
    """Names that only this import gave as the user's."""


class OfferedLine(TypedDict):
    id: str
    at: str | None
    title: str | None
    text: str
    """Its start."""


class StaleLines(TypedDict):
    lines: list[OfferedLine]
    total: int
    revision: int


class FollowedFolder(TypedDict):
    folder: str
    import_id: str
    state: Literal["reading", "in step", "waiting"]
    trouble: str | None
    """What it is waiting for."""
    files: int
    problems: list[ImportProblem]
    missing: list[OfferedLine]
    """The first of the lines whose text is no longer in the folder."""
    missing_total: int


class FollowedFolders(TypedDict):
    folders: list[FollowedFolder]


class MissingForgotten(TypedDict):
    forgotten: int


class StoredSecret(TypedDict):
    id: str
    speaker: str
    at: str | None
    excerpt: str
    """The words before its first secret, which is masked here."""
    with_agent: bool
    """Whether it is an agent's text or a prompt to one, which an import would mask."""


class StoredSecrets(TypedDict):
    lines: list[StoredSecret]
    revision: int


class SecretsMasked(TypedDict):
    masked: int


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
