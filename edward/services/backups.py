"""Backups: every mind in one zip. Edward's own hold what is authored; one that is asked for holds all."""

import logging
import math
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from edward.engine.engine import Engine
from edward.errors import NotFound, Unavailable
from edward.exports import archive, erasures, mind_file
from edward.exports.authored import authored_nodes
from edward.exports.erasures import Entry
from edward.home import replacing
from edward.memory.fading import DAY
from edward.model import Erasure, Head, Line
from edward.runtime.backups import BackupFolder, append_durably, newest_first
from edward.services.exports import ExportService
from edward.store.dump import Node, decisions
from edward.store.rows import head_properties

LOOK_SECONDS = 30
FIRST_LOOK_SECONDS = 5
RETRY_SECONDS = 600
MOST_WAIT_SECONDS = 5  # for a pause in the requests

log = logging.getLogger(__name__)


class BackupService:
    def __init__(self, engine: Engine, exports: ExportService, folders: Sequence[BackupFolder]) -> None:
        """The first folder is the home's, and the others get copies. With none, Edward makes no backups."""
        self._engine, self._exports, self.folders = engine, exports, folders
        self._saving, self._logging = threading.RLock(), threading.Lock()
        self._asked = False
        self._looked_at, self._pause = -math.inf, 0
        self._verified: Path | None = None
        engine.on_erasure = self._log_erasure

    def back_up(self, file: IO[bytes]) -> list[str]:
        """Writes every mind whole, one after another, and returns their uids for `note_backup`."""
        uids = []
        with archive.new_archive(file) as packed:
            for name, _, _ in self._engine.catalogue.revisions():
                with suppress(NotFound):  # deleted or renamed meanwhile
                    with self._engine.read(name) as view:
                        view.check_exists()
                    with archive.new_member(packed, name) as member:
                        uids.append(self._exports.write_mind(name, member))
        if not uids:
            raise NotFound("There is no mind to back up yet.")
        return uids

    def note_backup(self, uids: list[str]) -> None:
        for uid in uids:
            self._engine.store(uid).mind.note_backup(self._engine.clock())

    def newest(self) -> tuple[Path, float] | None:
        """The newest of Edward's own backups in the home, and when it was made."""
        for path in self.folders[0].backups()[-1:] if self.folders else ():
            if (made := archive.made_at(path)) is not None:
                return path, made
        return None

    def last_made(self) -> float | None:
        """When the last backup of either kind was made."""
        own = self.newest()
        return max(filter(None, (own and own[1], self._engine.catalogue.last_backup())), default=None)

    def save_soon(self) -> None:
        self._asked = True

    def save_when_due(self) -> None:
        """Daily, and when asked. One dated in the future, by a clock that was wrong, does not put it off."""
        now = self._engine.clock()
        if not self._asked and abs(now - self._looked_at) < self._pause:
            return
        asked, self._asked, newest = self._asked, False, self.newest()
        self._looked_at, self._pause = now, RETRY_SECONDS
        if asked or not newest or not 0 <= now - newest[1] < DAY or "backup" in self._engine.failures:
            self._engine.give_way(MOST_WAIT_SECONDS)
            self.save()
        self._pause = LOOK_SECONDS if newest else FIRST_LOOK_SECONDS

    def save(self, keep: int | None = None) -> None:
        """Makes a backup unless the newest holds all that is authored. The oldest past `keep` are removed."""
        if not self.folders:
            return
        with self._saving, self._engine.failures.watching("backup"):
            with _writing_in(self.folders[0]):
                newest = self._up_to_date()
            if newest:
                for folder in self.folders:
                    self._keep_in(folder, newest, keep or self._engine.settings.BACKUP_KEEP)
            self._trim_log()

    def erase_older(self, text_was_deleted: bool) -> None:
        """Leaves in each folder only a backup of what the minds hold now, if any other may hold more."""
        if text_was_deleted or any(not entry.restored_as for entry in self.logged_erasures()):
            self.save(keep=1)

    def logged_erasures(self) -> list[Entry]:
        with suppress(FileNotFoundError, IndexError):
            return list(erasures.decode(self.folders[0].erasures.read_bytes()))
        return []

    def log(self, entry: Entry) -> None:
        with self._logging:
            for folder in self.folders:
                # A disk that is away must not keep a line from being forgotten. Its log is written later.
                with _writing_in(folder) if folder is self.folders[0] else suppress(OSError):
                    folder.path.mkdir(mode=0o700, parents=True, exist_ok=True)
                    append_durably(folder.erasures, entry.encode())

    def _log_erasure(self, erasure: Erasure) -> None:
        if self.folders:
            self.log(Entry.of(erasure, self._engine.clock()))

    def _trim_log(self) -> None:
        """Keeps the deletions that some backup does not know of."""
        oldest: dict[str, int] = {}
        for path in newest_first(self.folders):
            oldest |= archive.revisions_in(path)
        with self._logging:
            kept = b"\n".join(
                entry.encode() for entry in erasures.still_needed(self.logged_erasures(), oldest)
            )
            for folder in self.folders:
                with _writing_in(folder):
                    if kept:
                        with replacing(folder.erasures) as file:
                            file.write(kept)
                    else:
                        folder.erasures.unlink(missing_ok=True)

    def _keep_in(self, folder: BackupFolder, newest: Path, keep: int) -> None:
        with _writing_in(folder):
            last = folder.backups()[-1:]
            if not last or archive.made_at(last[0]) != archive.made_at(newest):
                folder.add_copy(newest)
            folder.prune(keep)

    def _up_to_date(self) -> Path | None:
        """The newest backup, which is written now unless nothing has changed. None while there is no mind."""
        while True:
            # A mind may be deleted or renamed between being listed and being read.
            with suppress(NotFound):
                return self._write_if_changed()

    def _write_if_changed(self) -> Path | None:
        engine, folder = self._engine, self.folders[0]
        if not engine.catalogue.is_edwards():
            raise Unavailable("The store has been emptied; run `edward restart`, which says what to do.")
        now = engine.clock()
        marks = {name: archive.mark(uid, revision) for name, uid, revision in engine.catalogue.revisions()}
        with ExitStack() as held:
            earlier = self._newest_whole()
            source = held.enter_context(ZipFile(earlier)) if earlier else None
            saved = {member.filename: member.comment for member in source.infolist()} if source else {}
            if saved == {archive.member_name(name): mark for name, mark in marks.items()}:
                return earlier
            path = folder.next_path(now)
            with replacing(path) as file, archive.new_archive(file) as packed:
                packed.comment = repr(now).encode()
                for name, mark in marks.items():
                    if source and saved.get(member := archive.member_name(name)) == mark:
                        packed.writestr(member, source.read(member))
                        packed.getinfo(member).comment = mark
                    else:
                        self._write_authored(name, packed)
        self._verified = path
        log.info("Saved %s", path.name)
        return path

    def _newest_whole(self) -> Path | None:
        for path in self.folders[0].backups()[-1:]:
            if archive.made_at(path) is not None and (path == self._verified or archive.is_whole(path)):
                self._verified = path
                return path
        return None

    def _write_authored(self, name: str, packed: ZipFile) -> None:
        head, lines, decided = self._engine.graph.retry(partial(self._snapshot, name))
        portable = head_properties(head) | {"created": self._engine.store(head.uid).mind.created()}
        header = mind_file.header(name, portable, self._engine.now().isoformat(), authored_in=head.uid)
        with archive.new_member(packed, name) as member:
            mind_file.write(member, header, authored_nodes(decided, lines))
        packed.getinfo(archive.member_name(name)).comment = archive.mark(head.uid, head.revision)

    def _snapshot(self, name: str) -> tuple[Head, list[Line], list[Node]]:
        """Lines never change in place, so writers wait only while they are listed."""
        with self._engine.hold(name, learning=False) as (view, transaction):
            return view.head, list(view.lines()), decisions(transaction, view.head.uid)


@contextmanager
def _writing_in(folder: BackupFolder) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unavailable(f"Edward cannot write its backups in {folder.path}: {error.strerror}.") from None
