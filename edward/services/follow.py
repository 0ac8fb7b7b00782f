"""Keeps a mind in step with folders on the daemon's machine. It never deletes a line unasked."""

import json
import logging
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Literal

import watchfiles

from edward.engine.engine import Engine
from edward.engine.jobs import tried_again_later
from edward.errors import BadInput, EdwardError, NotFound, Unavailable
from edward.home import write_private
from edward.importers.entries import Entry, Options, Problem
from edward.importers.folder import Folder, note_successors
from edward.importers.identity import stable_id
from edward.importers.run import BATCH_EVENTS, CONFLICT, LISTED, printable
from edward.importers.times import zone_named
from edward.model import Line
from edward.replies.imports import FollowedFolder, FollowedFolders, MissingForgotten
from edward.requests.transfer import (
    BeginImport,
    FinishImport,
    Follow,
    ForgetMissing,
    ImportEvents,
    ListFollowed,
    StopFollowing,
)
from edward.services.imports import ImportService
from edward.services.replies import offered_line

log = logging.getLogger(__name__)

# A burst of changes is read once it pauses, or has gone on this long.
PAUSE_MS, BURST_MS = 200, 1500
RETRY_SECONDS = 2.0
# A network drive may report no change, so the folder is also looked through this often.
RESCAN_SECONDS = 60.0
MISSING_SHOWN = 1000


@dataclass(frozen=True)
class Followed:
    """It is kept in the home and not in the mind, so that no export or other daemon can name a folder."""

    mind: str
    folder: str
    import_id: str
    timezone: str | None
    day_first: bool | None


class FollowService:
    def __init__(self, engine: Engine, imports: ImportService) -> None:
        self._engine, self._imports = engine, imports
        self._followers: dict[tuple[str, str], _Follower] = {}
        self._changing = threading.Lock()
        self._file: Path | None = None

    def resume(self, file: Path) -> None:
        """Follows the folders that `file` lists, and keeps the list there from now on."""
        self._file = file
        try:
            for fields in json.loads(file.read_bytes()) if file.exists() else ():
                self._start(Followed(**fields))
        except (OSError, ValueError, TypeError, BadInput):
            log.warning("%s is damaged; name its folders to `edward follow` again", file)

    def close(self) -> None:
        with self._changing:
            while self._followers:
                self._followers.popitem()[1].stop()

    def follow(self, request: Follow) -> FollowedFolders:
        folder = self._checked(request.folder)
        zone_named(request.timezone)
        key, name = stable_id("follow", folder), printable(folder.name)
        with self._changing:
            begun = self._imports.begin_import(
                BeginImport(mind=request.mind, name=name, key=key, me=request.me)
            )
            if known := self._followers.get((request.mind, str(folder))):
                known.stop()
            self._start(
                Followed(request.mind, str(folder), begun["import_id"], request.timezone, request.day_first)
            )
            self._save()
        return self.list_followed(ListFollowed(mind=request.mind))

    def stop_following(self, request: StopFollowing) -> FollowedFolders:
        with self._changing:
            if not (follower := self._followers.pop((request.mind, request.folder), None)):
                raise NotFound(
                    f"This mind does not follow {request.folder}; `edward follow` lists its folders."
                )
            follower.stop()
            self._save()
        with suppress(NotFound):  # Its import has been undone.
            follower.note_state("done")
        return self.list_followed(ListFollowed(mind=request.mind))

    def rename_mind(self, name: str, to: str) -> None:
        with self._changing:
            for follower in self._of(name):
                self._followers.pop((name, follower.followed.folder)).stop()
                if known := self._followers.get((to, follower.followed.folder)):
                    known.stop()
                self._start(replace(follower.followed, mind=to))
                self._save()

    def list_followed(self, request: ListFollowed) -> FollowedFolders:
        folders: list[FollowedFolder] = []
        with self._engine.read(request) as view:
            for follower in self._of(request.mind):
                missing = list(filter(None, map(view.line, follower.missing)))
                folders.append(
                    {
                        "folder": printable(follower.followed.folder),
                        "import_id": follower.followed.import_id,
                        "state": follower.state,
                        "trouble": follower.trouble,
                        "files": follower.files,
                        "problems": [
                            {"place": printable(place), "reason": printable(reason)}
                            for place, reason in follower.problems[:LISTED]
                        ],
                        "missing": [offered_line(line) for line in missing[:MISSING_SHOWN]],
                        "missing_total": len(missing),
                    }
                )
        return {"folders": folders}

    def forget_missing(self, request: ForgetMissing) -> MissingForgotten:
        missing = {line_id for follower in self._of(request.mind) for line_id in follower.missing}
        with self._engine.read(request.mind) as view:
            lines = list(filter(None, map(view.line, missing.intersection(request.ids))))
        # No hash is left, or a new note of the same name would never be read.
        return {"forgotten": self._engine.erase(request.mind, lines, remember=False) if lines else 0}

    def _of(self, mind: str) -> list["_Follower"]:
        return [follower for (name, _), follower in sorted(self._followers.copy().items()) if name == mind]

    def _checked(self, given: str) -> Path:
        try:
            folder = Path(given).resolve(strict=True)
        except (OSError, ValueError, RuntimeError):
            raise BadInput(f"There is no folder {given}.") from None
        if not Path(given).is_absolute() or not folder.is_dir():
            raise BadInput(
                f"{given} is not the full path of a folder; for a file, follow the folder it is in."
            )
        home = self._file and self._file.parent
        if folder == folder.parent or (home and (home.is_relative_to(folder) or folder.is_relative_to(home))):
            raise BadInput(f"{given} holds Edward's own files; name the folder that your notes are in.")
        return folder

    def _start(self, followed: Followed) -> None:
        self._followers[followed.mind, followed.folder] = _Follower(followed, self._engine, self._imports)

    def _save(self) -> None:
        if self._file:
            write_private(self._file, json.dumps([asdict(one.followed) for one in self._followers.values()]))


class _Follower:
    """One folder's thread. Other threads only read its public fields, which it replaces whole."""

    def __init__(self, followed: Followed, engine: Engine, imports: ImportService) -> None:
        self.followed, self._engine, self._imports = followed, engine, imports
        self._options = Options(zone_named(followed.timezone), followed.day_first)
        self._folder = Folder(Path(followed.folder), self._options)
        self.reading, self.files = True, 0
        self.trouble: str | None = None
        self.problems: list[Problem] = []
        self.missing: list[str] = []  # the ids of lines whose text is no longer on disk
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._work, name="follow", daemon=True)
        self._thread.start()

    @property
    def state(self) -> Literal["waiting", "reading", "in step"]:
        if self.trouble:
            return "waiting"
        return "reading" if self.reading else "in step"

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def note_state(self, state: str) -> None:
        fields = {"state": state, "formats": sorted(self._folder.formats), "skipped": len(self.problems)}
        self._imports.finish_import(
            FinishImport(mind=self.followed.mind, import_id=self.followed.import_id, **fields)
        )

    def _work(self) -> None:
        while True:
            with tried_again_later("Following a folder"):
                try:
                    self._watch()
                except EdwardError as error:
                    self.trouble = str(error)
                except (OSError, RuntimeError) as error:
                    cause = (
                        "is not there"
                        if isinstance(error, FileNotFoundError)
                        else f"cannot be watched ({error})"
                    )
                    self.trouble = printable(f"The folder {cause}. Edward keeps trying.")
            if self._stopping.wait(RETRY_SECONDS):
                return

    def _watch(self) -> None:
        root = Path(self.followed.folder)
        inode, first, rescan_at = root.stat().st_ino, True, 0.0
        # What was read but not stored before a failure has to be read again.
        self._folder = Folder(root, self._options)
        for changed in watchfiles.watch(
            root,
            watch_filter=lambda _, path: "/." not in path.removeprefix(str(root)),
            debounce=BURST_MS,
            step=PAUSE_MS,
            rust_timeout=PAUSE_MS,
            yield_on_timeout=True,
            stop_event=self._stopping,
            ignore_permission_denied=True,
        ):
            if root.stat().st_ino != inode:
                return  # Another folder has taken its name, and is not watched yet.
            # The first reading waits until the watch is set, so that no change falls between the two.
            if changed or first or time.monotonic() > rescan_at:
                self._read(first)
                first, rescan_at = False, time.monotonic() + RESCAN_SECONDS

    def _read(self, first: bool) -> None:
        if first:
            try:
                self.note_state("following")
            except NotFound:
                raise NotFound(
                    "Its import was undone, or its mind was emptied; follow it again, or add --stop."
                ) from None
            self.reading = True
        folder, mind = self._folder, self.followed.mind
        before, problems, files = folder.ids(), folder.problems, folder.size
        entries = folder.changes(self._check)
        ids = folder.ids()
        if not (first or entries) and (before, problems, files) == (ids, folder.problems, folder.size):
            return
        self.reading = True
        held = (
            [line.id for line in self._imports.lines_of(mind, self.followed.import_id)] if first else before
        )
        with self._engine.read(mind) as view:
            gone: list[Line] = list(filter(None, map(view.line, {*held, *self.missing} - ids)))
            new = [entry.event for entry in entries if not view.line(entry.event["id"])]
        note_successors(new, gone)
        refused = []
        for start in range(0, len(entries), BATCH_EVENTS):
            self._check()
            refused += self._store(entries[start : start + BATCH_EVENTS])
        self.missing = [line.id for line in sorted(gone, key=lambda line: line.first_seq)]
        self.files, self.problems = folder.size, [*folder.problems, *refused]
        self.note_state("following")
        self.reading, self.trouble = False, None

    def _store(self, batch: Sequence[Entry]) -> list[Problem]:
        followed, events = self.followed, [entry.event for entry in batch]
        reply = self._imports.import_events(
            ImportEvents(mind=followed.mind, import_id=followed.import_id, events=events)
        )
        refused = [Problem(batch[one["index"]].place, one["reason"]) for one in reply["refused"]]
        return refused + [
            Problem(place, CONFLICT) for place, event in batch if event["id"] in reply["conflicts"]
        ]

    def _check(self) -> None:
        if self._stopping.is_set():
            raise Unavailable("Edward has stopped following the folder.")
