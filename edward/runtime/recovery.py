"""What a home knows of its store, so that a lost one is not taken for a new one; and starting over."""

import json
import shutil
import time
from contextlib import suppress
from pathlib import Path

from edward.config import Settings
from edward.errors import Conflict, StoreLost
from edward.home import Home, write_private
from edward.runtime.backups import age_in_words, backup_folders, newest_first, stamp_of, store_id
from edward.runtime.folders import set_aside_folder, stop_strays, store_folder
from edward.runtime.presence import daemon_lock, try_lock


class Recovery:
    def __init__(self, home: Home, settings: Settings) -> None:
        self._home, self._store = home, store_id(settings)
        self._file = home.path / "store.json"
        self.folders = backup_folders(home, settings)

    @property
    def expects_store(self) -> bool:
        """Whether this home has kept a memory in the store that the settings name."""
        record = self._read()
        if record is None:
            return any(folder.backups() for folder in self.folders)
        return "restore" not in record

    @property
    def restore_from(self) -> Path | None:
        """The backup that a new store must be filled from before it is used."""
        path = (self._read() or {}).get("restore")
        return Path(path) if path else None

    @property
    def home_exists(self) -> bool:
        return self._file.exists()

    def backups(self) -> list[Path]:
        """Edward's own, the newest first."""
        return newest_first(self.folders)

    def delete_set_aside(self) -> None:
        if (folder := set_aside_folder(self._home)).exists():
            shutil.rmtree(folder)

    def note_store_open(self) -> None:
        if self._read() != (record := {"store": self._store}):
            write_private(self._file, json.dumps(record))

    def lost(self, what: str) -> StoreLost:
        """The error for a store that is `what`, with the way back."""
        place = "at EDWARD_NEO4J_URI" if self._store else f"in {store_folder(self._home)}"
        if backups := self.backups():
            age = age_in_words(time.time() - stamp_of(backups[0]).timestamp())
            way = f"Run `edward restore` to go back to the newest backup, made {age} ago."
        else:
            way = (
                "Edward has no backup of it: run `edward restore FILE` with one of your"
                " own, or `edward restore --empty` to start with no memory."
            )
        return StoreLost(f"Edward's store {place} is {what}. {way}")

    def start_over(self, backup: Path | None) -> Path | None:
        """Has the next daemon begin a new store from one of Edward's own backups, or else empty.

        It deletes nothing, and returns the folder to which it moved what was there.
        """
        aside = set_aside_folder(self._home) / time.strftime("%Y%m%d-%H%M%S")
        with daemon_lock(self._home) as lock:
            if not try_lock(lock):
                raise Conflict("Another command has just started Edward; run this again.")
            stop_strays(self._home)
            if not self._store and store_folder(self._home).exists():
                aside.mkdir(mode=0o700, parents=True, exist_ok=True)
                shutil.move(store_folder(self._home), aside / "store")
            if backup is None:
                for folder in self.folders:
                    folder.disown(aside / "backups" if folder is self.folders[0] else folder.path)
            write_private(self._file, json.dumps({"store": self._store, "restore": str(backup or "")}))
        return aside if aside.exists() else None

    def _read(self) -> dict[str, str] | None:
        with suppress(FileNotFoundError, ValueError, KeyError, TypeError):
            record: dict[str, str] = json.loads(self._file.read_bytes())
            if record["store"] == self._store:
                return record
        return None
