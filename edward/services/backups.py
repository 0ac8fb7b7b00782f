"""Backups: every mind in one zip, on request or daily."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import blake2b
from pathlib import Path
from typing import IO
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from edward.engine.engine import Engine
from edward.errors import BadInput, NotFound
from edward.exports import mind_file
from edward.exports.saving import saving
from edward.memory.fading import DAY
from edward.replies.imports import Restored
from edward.requests.transfer import RestoreBackup
from edward.services.exports import PACKING, ExportService

RETRY_SECONDS = 3600
_STAMP = "%Y%m%d-%H%M%S"


class BackupService:
    def __init__(self, engine: Engine, exports: ExportService) -> None:
        self._engine, self._exports = engine, exports
        self._backup_tried = float("-inf")

    def back_up(self, file: IO[bytes]) -> list[str]:
        """Writes every mind, one after another, and returns their uids for `note_backup`."""
        uids = []
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=PACKING) as archive:
            for name in self._mind_names():
                with suppress(NotFound):  # deleted or renamed meanwhile
                    with self._engine.read(name) as view:
                        view.check_exists()
                    with archive.open(f"{quote(name, safe=' ')}.jsonl", "w", force_zip64=True) as member:
                        uids.append(self._exports.write_mind(name, member))
        if not uids:
            raise NotFound("There is no mind to back up yet.")
        return uids

    def note_backup(self, uids: list[str]) -> None:
        for uid in uids:
            self._engine.store(uid).mind.note_backup(self._engine.clock())

    def restore_backup(self, request: RestoreBackup, file: IO[bytes]) -> Restored:
        """Restores the minds of a backup. Each must be empty or not exist."""
        try:
            archive = ZipFile(file)
            members = [archive.open(member) for member in archive.infolist() if member.file_size]
        except (BadZipFile, RuntimeError, OSError, ValueError):
            raise BadInput("The backup is damaged or cut off, so nothing was restored.") from None
        checked = {(contents := mind_file.check(member)).name: (contents, member) for member in members}
        if request.only:
            if request.only not in checked:
                raise NotFound(f"The backup has no mind {request.only!r}, only {', '.join(checked)}.")
            checked = {request.to or request.only: checked[request.only]}
        if not checked:
            raise BadInput("The zip holds no export of a mind.")
        return self._exports.restore_minds(checked)

    def back_up_daily(self) -> None:
        folder, now = self._engine.settings.BACKUP_DIR, self._engine.clock()
        if not folder or abs(now - self._backup_tried) < RETRY_SECONDS:
            return
        folder = folder.expanduser()
        # One dated in the future, by a clock that was wrong, does not put off the next.
        if any(0 <= now - at < DAY for at in self._daily(folder).values()) or not self._mind_names():
            return
        self._backup_tried = now
        path = folder / f"{self._daily_prefix}{datetime.fromtimestamp(now, UTC):{_STAMP}}.zip"
        with saving(path) as file:
            uids = self.back_up(file)
        self.note_backup(uids)
        earlier = [old for old in self._daily(folder) if old != path]
        drafts = folder.glob(f".{self._daily_prefix}*")
        for old in (*earlier[: max(len(earlier) + 1 - self._engine.settings.BACKUP_KEEP, 0)], *drafts):
            with suppress(OSError):
                old.unlink()

    @property
    def _daily_prefix(self) -> str:
        """It names the store, so that two homes with one folder leave each other's backups alone."""
        addresses = self._engine.addresses
        store = addresses.own_store or f"{addresses.neo4j_uri} {addresses.neo4j_database}"
        return f"edward-daily-{blake2b(str(store).encode(), digest_size=3).hexdigest()}-"

    def _daily(self, folder: Path) -> dict[Path, float]:
        """This store's daily backups, oldest first, with the time of each."""
        found = {}
        with suppress(OSError):
            for path in sorted(folder.iterdir()):
                if named := re.fullmatch(rf"{self._daily_prefix}(\d{{8}}-\d{{6}})\.zip", path.name):
                    with suppress(ValueError):
                        found[path] = datetime.strptime(named[1], _STAMP).replace(tzinfo=UTC).timestamp()
        return found

    def _mind_names(self) -> list[str]:
        return [row["name"] for row in self._engine.catalogue.all()]
