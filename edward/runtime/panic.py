"""Notices that a write by Neo4j has failed. It then stays up, but fails every query until restarted."""

import shutil
from contextlib import suppress
from pathlib import Path

LOGGED = b"The database has encountered a critical error"
FULL_MB = 4


def free_megabytes(folder: Path) -> int:
    return shutil.disk_usage(folder).free // 2**20


class Panic:
    def __init__(self, store: Path) -> None:
        self._store = store
        self._log = store / "logs" / "debug.log"
        # An empty file needs no room, and tells a later daemon too.
        self._mark = store / "panicked"
        self._noticed = False
        self._read_to = self._log_size()

    @property
    def is_marked(self) -> bool:
        return self._noticed or self._mark.exists()

    def look(self) -> bool:
        """On a full disk Neo4j cannot log its panic, so a full disk counts as one."""
        if not self._noticed and (free_megabytes(self._store) < FULL_MB or LOGGED in self._newly_logged()):
            self._noticed = True
            with suppress(OSError):
                self._mark.touch()
        return self._noticed

    def has_room(self, megabytes: int) -> bool:
        return free_megabytes(self._store) >= max(megabytes, 2 * FULL_MB)

    def clear(self) -> None:
        self._mark.unlink(missing_ok=True)
        self._noticed, self._read_to = False, self._log_size()

    def _log_size(self) -> int:
        try:
            return self._log.stat().st_size
        except FileNotFoundError:
            return 0

    def _newly_logged(self) -> bytes:
        start, self._read_to = self._read_to, self._log_size()
        if start != self._read_to:
            with suppress(FileNotFoundError), self._log.open("rb") as log:
                # A log that has shrunk was rotated.
                log.seek(start if start < self._read_to else 0)
                return log.read()
        return b""
