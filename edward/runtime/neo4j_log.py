"""Failures that Neo4j tells only its log. It stays up after them, and fails every query."""

import re
import shutil
from contextlib import suppress
from pathlib import Path

PANICKED = "The database has encountered a critical error"
NOT_OPENED = "Exception occurred while starting the database"
# After this, Neo4j waits half a minute before it says that the database did not open.
LOGS_MISSING = "Transaction logs are missing and recovery is not possible"
# Temporary causes, which do not mean that the store is damaged.
NOT_DAMAGE = re.compile(
    "FileLockException|AccessDenied|Permission denied|Read-only file system|No space left|OutOfMemory"
    "|Too many open files"
)
CAUSE_CHARS = 200
FULL_MB = 4


def free_megabytes(folder: Path) -> int:
    return shutil.disk_usage(folder).free // 2**20


class LogTail:
    """Reads what Neo4j has logged since the last call."""

    def __init__(self, store: Path) -> None:
        self.path = store / "logs" / "debug.log"
        self._read_to = self._size()

    def skip(self) -> None:
        self._read_to = self._size()

    def read(self) -> str:
        start, self._read_to = self._read_to, self._size()
        if start != self._read_to:
            with suppress(FileNotFoundError), self.path.open("rb") as log:
                # A log that has shrunk was rotated.
                log.seek(start if start < self._read_to else 0)
                return log.read().decode(errors="replace")
        return ""

    def _size(self) -> int:
        try:
            return self.path.stat().st_size
        except FileNotFoundError:
            return 0


def why_not_opened(logged: str) -> str | None:
    """The innermost cause, if a database failed to open in this part of the log."""
    _, failed, rest = logged.partition(NOT_OPENED)
    if not failed:
        return None
    entry = re.split(r"\n\d{4}-\d\d-\d\d ", rest)[0]
    causes = re.findall(r"^(?:Caused by: )?(?:\w+\.)+(\w+(?:: .*)?)$", entry, re.MULTILINE)
    return causes[-1][:CAUSE_CHARS].rstrip(". ") if causes else "no cause is given"


class Panic:
    """A write by Neo4j has failed, so it must be restarted."""

    def __init__(self, store: Path) -> None:
        self._store = store
        self._log = LogTail(store)
        # An empty file can be made on a full disk, and is still there for the next daemon.
        self._mark = store / "panicked"
        self._noticed = False

    @property
    def is_marked(self) -> bool:
        return self._noticed or self._mark.exists()

    def look(self) -> bool:
        """On a full disk Neo4j cannot log its panic, so a full disk counts as one."""
        if not self._noticed and (free_megabytes(self._store) < FULL_MB or PANICKED in self._log.read()):
            self._noticed = True
            with suppress(OSError):
                self._mark.touch()
        return self._noticed

    def has_room(self, megabytes: int) -> bool:
        return free_megabytes(self._store) >= max(megabytes, 2 * FULL_MB)

    def clear(self) -> None:
        self._mark.unlink(missing_ok=True)
        self._noticed = False
        self._log.skip()
