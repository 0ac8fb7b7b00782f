"""The log of deletions that lies beside Edward's own backups, so that restoring one does not undo them.

It is JSON Lines. It holds keyed hashes of the ids of deleted lines, and the new text of edited ones.
"""

import hmac
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import orjson

from edward.model import Erasure
from edward.store.rows import authored_properties


@dataclass(frozen=True)
class Entry:
    at: float
    uid: str
    revision: int = 0
    lines: list[str] = field(default_factory=list)  # the hashes of their ids
    edited: list[dict[str, Any]] = field(default_factory=list)  # what took the place of some of them
    hashes: list[str] = field(default_factory=list)  # those that keep an import from bringing them back
    whole_mind: bool = False
    restored_as: str = ""  # no deletion: the mind was restored, and goes on under this uid

    @classmethod
    def of(cls, erasure: Erasure, at: float) -> "Entry":
        head = erasure.head
        return cls(
            at,
            head.uid,
            head.revision,
            [hashed_id(head.secret, line.id) for line in erasure.lines],
            list(map(authored_properties, erasure.edited)),
            list(erasure.hashes),
            erasure.whole_mind,
        )

    def encode(self) -> bytes:
        return orjson.dumps(self)


def hashed_id(secret: str, line_id: str) -> str:
    return hmac.digest(secret.encode(), line_id.encode(), "sha256")[:16].hex()


def decode(log: bytes) -> Iterator[Entry]:
    for line in log.splitlines():
        # An entry that a crash cut short belongs to a deletion that was never committed.
        with suppress(ValueError, TypeError):
            yield Entry(**orjson.loads(line))


def since(entries: Iterable[Entry], uid: str, revision: int) -> list[Entry]:
    """What was deleted from a mind after a revision, also once it had been restored."""
    later: list[Entry] = []
    successors: set[str] = set()
    for entry in entries:
        if entry.uid == uid or entry.uid in successors:
            if entry.restored_as:
                successors.add(entry.restored_as)
                later = [one for one in later if not one.whole_mind]
            elif entry.uid != uid or entry.revision > revision:
                later.append(entry)
    return later


def still_needed(entries: Iterable[Entry], revisions: Mapping[str, int]) -> Iterator[Entry]:
    """`revisions` has the oldest revision of each mind that a backup holds, by its uid."""
    oldest = dict(revisions)
    for entry in entries:
        if entry.uid in oldest and (entry.restored_as or entry.revision > oldest[entry.uid]):
            yield entry
            if entry.restored_as:
                oldest[entry.restored_as] = 0
