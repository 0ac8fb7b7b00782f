"""A backup: a zip with one file for each mind."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from edward.errors import BadInput

# Writers may wait for it, so it is packed quickly and not tightly.
PACKING = 1
ERASURES = ".erasures"
"""A member that `edward restore` adds to its upload: the log of deletions that lay beside the backup."""
UNREADABLE = (BadZipFile, RuntimeError, OSError, ValueError, EOFError, zlib.error)


def new_archive(file: IO[bytes]) -> ZipFile:
    return ZipFile(file, "w", ZIP_DEFLATED, compresslevel=PACKING)


def new_member(archive: ZipFile, mind: str) -> IO[bytes]:
    return archive.open(member_name(mind), "w", force_zip64=True)


def member_name(mind: str) -> str:
    return f"{quote(mind, safe=' ')}.jsonl"


def is_whole(path: Path) -> bool:
    """Whether every member can be read, and has the checksum that the zip gives it."""
    with suppress(*UNREADABLE), ZipFile(path) as archive:
        return archive.testzip() is None
    return False


def made_at(path: Path) -> float | None:
    """When one of Edward's own backups was begun."""
    with suppress(*UNREADABLE), ZipFile(path) as archive:
        return float(archive.comment or path.stat().st_mtime)
    return None


def mark(uid: str, revision: int) -> bytes:
    """The comment on a member of Edward's own backups. Every authored change raises a mind's revision."""
    return f"{uid} {revision}".encode()


def revisions_in(path: Path) -> dict[str, int]:
    """By each mind's uid."""
    with suppress(*UNREADABLE), ZipFile(path) as archive:
        marks = (member.comment.decode().split() for member in archive.infolist() if member.comment)
        return {uid: int(revision) for uid, revision in marks}
    return {}


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except UNREADABLE:
        raise BadInput("The backup is damaged or cut off, so nothing was restored.") from None
