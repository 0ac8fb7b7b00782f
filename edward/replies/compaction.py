"""What a compaction did, and how the work in the background is going."""

from typing_extensions import TypedDict


class Compacted(TypedDict):
    minds: int
    bytes_before: int
    bytes_after: int


class Upkeep(TypedDict):
    backup: str | None
    """The newest of Edward's own backups, on the daemon's machine."""
    backup_age: float | None
    """In seconds."""
    failing: dict[str, str]
    """Why the last `backup`, `purge` or `compaction` failed, for each that did."""
    purging: int
    """How many deleted minds still have nodes in the store."""
    rebuilding: list[str]
    """The minds whose rebuild is under way."""
