"""The folders of the backups that Edward makes by itself. It needs no daemon, as a lost store starts none."""

import os
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from hashlib import blake2b
from pathlib import Path

from edward.config import Settings
from edward.home import Home, replacing
from edward.plural import counted
from edward.runtime.folders import store_folder

_STAMP = "%Y%m%d-%H%M%S"
_OWN = "edward-daily-"
_ERASURES = "erasures.jsonl"


@dataclass(frozen=True)
class BackupFolder:
    path: Path
    prefix: str
    """It names the store, so that two stores can share a folder without pruning each other's backups."""

    @property
    def erasures(self) -> Path:
        """The log of what was deleted since these backups were made."""
        return self.path / f"{self.prefix}{_ERASURES}"

    def backups(self) -> list[Path]:
        """The oldest first."""
        pattern = re.compile(rf"{self.prefix}\d{{8}}-\d{{6}}\.zip")
        try:
            return sorted(path for path in self.path.iterdir() if pattern.fullmatch(path.name))
        except OSError:
            return []

    def next_path(self, now: float) -> Path:
        """It sorts after every other, even one that a wrong clock dated in the future."""
        after = [stamp_of(path) + timedelta(seconds=1) for path in self.backups()]
        return self.path / f"{self.prefix}{max([datetime.fromtimestamp(now, UTC), *after]):{_STAMP}}.zip"

    def add_copy(self, backup: Path) -> None:
        with backup.open("rb") as source, replacing(self.next_path(stamp_of(backup).timestamp())) as copy:
            shutil.copyfileobj(source, copy)

    def prune(self, keep: int) -> None:
        """Those that are not their day's last go first, so that one busy day does not push out a week."""
        backups = self.backups()
        last_of_day = set({stamp_of(path).date(): path for path in backups}.values())
        for path in sorted(backups, key=last_of_day.__contains__)[: max(len(backups) - keep, 0)]:
            path.unlink(missing_ok=True)
        for name in ("????????-??????.zip", _ERASURES):
            for draft in self.path.glob(f".{self.prefix}{name}.*"):
                draft.unlink(missing_ok=True)

    def disown(self, into: Path) -> None:
        """Renames the backups, so that those of another memory never take their place."""
        for path in (*self.backups(), self.erasures):
            if path.exists():
                into.mkdir(mode=0o700, parents=True, exist_ok=True)
                path.rename(into / path.name.replace(_OWN, "edward-earlier-"))


def store_id(settings: Settings) -> str:
    """Empty for Edward's own store, which moves with its home."""
    return _hashed(f"{settings.NEO4J_URI} {settings.NEO4J_DATABASE}") if settings.NEO4J_URI else ""


def backup_folders(home: Home, settings: Settings) -> list[BackupFolder]:
    """The one in the home, then EDWARD_BACKUP_DIR if it is set."""
    store = store_id(settings)
    folders = [BackupFolder(home.path / "backups", f"{_OWN}{store}-" if store else _OWN)]
    if settings.BACKUP_DIR and (path := home.path / settings.BACKUP_DIR.expanduser()) != folders[0].path:
        store = store or _hashed(str(store_folder(home) / "data"))
        folders.append(BackupFolder(path, f"{_OWN}{store}-"))
    return folders


def newest_first(folders: Iterable[BackupFolder]) -> list[Path]:
    return sorted((path for folder in folders for path in folder.backups()), key=stamp_of, reverse=True)


def erasures_beside(backup: Path) -> Path:
    """Where the log of deletions would be for a backup, in whichever folder it lies."""
    return backup.with_name(re.sub(r"\d{8}-\d{6}\.zip$", "", backup.name) + _ERASURES)


def stamp_of(backup: Path) -> datetime:
    with suppress(ValueError):
        return datetime.strptime(backup.stem[-15:], _STAMP).replace(tzinfo=UTC)
    return datetime.fromtimestamp(0, UTC)


def age_in_words(seconds: float) -> str:
    for unit, length, least in (("day", 86_400, 2), ("hour", 3600, 2), ("minute", 60, 1)):
        if seconds >= least * length:
            return counted(int(seconds // length), unit)
    return counted(max(int(seconds), 0), "second")


def append_durably(path: Path, line: bytes) -> None:
    """The line begins with a break, which ends one that a crash cut short."""
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600), "wb") as file:
        file.write(b"\n" + line)
        file.flush()
        os.fsync(file.fileno())


def _hashed(text: str) -> str:
    return blake2b(text.encode(), digest_size=3).hexdigest()
