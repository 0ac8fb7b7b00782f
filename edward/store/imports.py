"""The records of a mind's imports."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from edward.replies.imports import ImportState
from edward.store.repository import Repository


@dataclass(frozen=True, slots=True)
class ImportRun:
    """It names lines by their `first_seq`, which outlasts an edit and holds none of their words."""

    id: str
    name: str
    key: str | None
    at: str
    state: ImportState
    formats: list[str]
    skipped: int
    me: list[str] | None  # the names that it taught the mind; None if 0.1.0 made it
    found: list[int]  # the lines that it found already there, as pairs of first and last
    stale: list[int] | None  # those of its lines that a later reading of the same files did not give
    repeats: str | None  # the earlier import of the same files, if it added nothing to that


class ImportRepository(Repository):
    def begin(self, new_id: str, name: str, key: str | None, at: datetime, me: list[str]) -> str:
        """Returns `new_id`, or the id of an unfinished import with the same key."""
        [[begun]] = self._run("imports/begin", id=new_id, name=name, key=key, at=at.isoformat(), me=me)
        return str(begun)

    def exists(self, import_id: str) -> bool:
        return bool(self._run("imports/find", id=import_id))

    def update(self, import_id: str, **fields: Any) -> None:
        self._run("imports/update", id=import_id, fields=fields)

    def add_found(self, import_id: str, seqs: Iterable[int]) -> None:
        if pairs := as_pairs(seqs):
            self._run("imports/add_found", id=import_id, pairs=pairs)

    def all(self) -> list[ImportRun]:
        """Oldest first."""
        return [ImportRun(**run | {"found": run["found"] or []}) for [run] in self._run("imports/list")]

    def delete(self, import_id: str) -> None:
        self._run("imports/delete", id=import_id)


def as_pairs(seqs: Iterable[int]) -> list[int]:
    """The first and last of each unbroken run. An export's lines mostly lie in one."""
    pairs: list[int] = []
    for seq in sorted(set(seqs)):
        if pairs and pairs[-1] == seq - 1:
            pairs[-1] = seq
        else:
            pairs += (seq, seq)
    return pairs


def from_pairs(pairs: Sequence[int], newest: int) -> set[int]:
    ends = zip(pairs[::2], pairs[1::2], strict=False)
    return {seq for first, last in ends for seq in range(max(first, 1), min(last, newest) + 1)}
