"""Checks on the files of a Neo4j store. Neo4j keeps no checksums, and reads a blank record as unused."""

import json
import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from edward.home import write_private

PAGE_BYTES = 8192
# The files that hold the records. Neo4j can make its others anew, such as indexes and lists of free ids.
RECORD_FILES = (
    "neostore",
    "neostore.labeltokenstore.db",
    "neostore.labeltokenstore.db.names",
    "neostore.nodestore.db",
    "neostore.nodestore.db.labels",
    "neostore.propertystore.db",
    "neostore.propertystore.db.arrays",
    "neostore.propertystore.db.index",
    "neostore.propertystore.db.index.keys",
    "neostore.propertystore.db.strings",
    "neostore.relationshipgroupstore.db",
    "neostore.relationshipstore.db",
    "neostore.relationshiptypestore.db",
    "neostore.relationshiptypestore.db.names",
    "neostore.schemastore.db",
)


class Fault(NamedTuple):
    what: str
    """It completes "The store in FOLDER is"."""
    readable: bool = False
    """Files were only deleted, so a running Neo4j, which has them open, still reads them whole."""


class _Seen(NamedTuple):
    inode: int
    size: int
    modified: int
    blank: bool


class StoreFiles:
    def __init__(self, folder: Path) -> None:
        self._records = folder / "data" / "databases" / "neo4j"
        self._logs = folder / "data" / "transactions" / "neo4j"
        self._checksums = folder / "checksums.json"
        self._verdict = folder / "damaged"
        # Names the files that are known to begin with data. Unlike the checksums, it outlasts a crash.
        self._filled = folder / "filled"
        self._seen: dict[str, _Seen] = {}

    def check_at_rest(self) -> Fault | None:
        """For a store that no Neo4j has open."""
        if fault := self._missing():
            return fault
        if self._verdict.exists():
            return Fault(self._verdict.read_text(encoding="utf-8"))
        for name in self._filled_names():
            if _look(self._records / name, None).blank:
                return Fault(f"damaged: {name} is blank")
        with suppress(FileNotFoundError, ValueError, KeyError):
            saved = json.loads(self._checksums.read_bytes())
            # Every run of Neo4j adds to its logs. If it was run without Edward, the sums are out of date.
            if saved["logs"] == self._log_sizes():
                for name in RECORD_FILES:
                    if saved["sums"][name] != _checksum(self._records / name):
                        return Fault(f"damaged: {name} has changed since Neo4j closed it")
        return None

    def check_in_use(self) -> Fault | None:
        """Cheap to call often. Neo4j never shortens a record file, nor blanks a page that it has used."""
        for name in RECORD_FILES:
            before = self._seen.get(name)
            try:
                self._seen[name] = now = _look(self._records / name, before)
            except (FileNotFoundError, NotADirectoryError):
                return self._missing()
            if before and now.inode != before.inode:
                return Fault(f"damaged: {name} was replaced while Neo4j had it open", readable=True)
            if before and (now.size < before.size or now.blank > before.blank):
                fault = Fault(f"damaged: {name} was overwritten while Neo4j had it open")
                # The finding is saved, since Neo4j may write over the part that shows the damage.
                with suppress(OSError):
                    write_private(self._verdict, fault.what)
                return fault
            if not now.blank and (not before or before.blank):
                self._note_filled(name)
        return None

    def save_checksums(self) -> None:
        """Call it after Neo4j has stopped in good order."""
        with suppress(OSError):
            sums = {name: _checksum(self._records / name) for name in RECORD_FILES}
            write_private(self._checksums, json.dumps({"logs": self._log_sizes(), "sums": sums}))

    def opening(self) -> None:
        """Call it before Neo4j starts."""
        self._checksums.unlink(missing_ok=True)
        self._seen.clear()

    def _filled_names(self) -> list[str]:
        with suppress(FileNotFoundError, ValueError):
            return [name for name in self._filled.read_text(encoding="utf-8").split() if name in RECORD_FILES]
        return []

    def _note_filled(self, name: str) -> None:
        if name not in self._filled_names():
            with suppress(OSError), (self._records / name).open("rb") as records:
                # The data must be on disk before the file that says it is there.
                os.fsync(records.fileno())
                with self._filled.open("a", encoding="utf-8") as filled:
                    filled.write(f"\n{name}\n")

    def _missing(self) -> Fault | None:
        missing = [name for name in RECORD_FILES if not (self._records / name).exists()]
        if len(missing) == len(RECORD_FILES):
            return Fault("gone", readable=True)
        return Fault(f"damaged: {missing[0]} is missing", readable=True) if missing else None

    def _log_sizes(self) -> dict[str, int]:
        return {log.name: log.stat().st_size for log in self._logs.iterdir()}


def _look(path: Path, before: _Seen | None) -> _Seen:
    stat = path.stat()
    if before and before[:3] == (stat.st_ino, stat.st_size, stat.st_mtime_ns):
        return before
    with path.open("rb") as file:
        stat = os.fstat(file.fileno())
        return _Seen(stat.st_ino, stat.st_size, stat.st_mtime_ns, not any(file.read(PAGE_BYTES)))


def _checksum(path: Path) -> int:
    total = 0
    with path.open("rb") as file:
        while chunk := file.read(2**20):
            total = zlib.crc32(chunk, total)
    return total
