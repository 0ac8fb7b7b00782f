import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING, Any
from zipfile import ZipFile

import click

from edward.cli.app import App, with_app, yes_option
from edward.cli.terminal import note, say
from edward.errors import BadInput, Conflict, StoreLost
from edward.exports import archive
from edward.plural import counted

if TYPE_CHECKING:
    from edward.runtime.recovery import Recovery


@click.command("restore")
@click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))
@click.option(
    "--only", metavar="NAME", help="Restore just this mind of a backup; --mind gives it another name."
)
@click.option("--force", is_flag=True, help="Set the store aside even though it seems sound.")
@click.option("--empty", is_flag=True, help="After a store was lost, start again with no memory.")
@yes_option
@with_app
def command(app: App, file: Path | None, only: str | None, force: bool, empty: bool, yes: bool) -> None:
    """Restore FILE, or a lost store from the newest backup.

    FILE is an export, for a mind that is empty; a backup; or a folder of backups, of which the newest is
    taken. A store that is damaged is first set aside.
    """
    if empty and (file or only):
        raise click.UsageError("--empty takes no backup.")
    path = _newest_in(file) if file and (file := file.expanduser()).is_dir() else file
    if path and not app.connection.local and not force:
        reply = _upload(app, path, only)
    else:
        reply = _restore_here(app, path, only, force, empty, yes)
    app.show(reply, render)


def _restore_here(app: App, given: Path | None, only: str | None, force: bool, empty: bool, yes: bool) -> Any:
    from edward.config import Settings
    from edward.runtime.recovery import Recovery

    local, settings = app.connection.own_daemon(), Settings.load(app.home.path)
    recovery, lost = Recovery(app.home, settings), False
    try:
        local.ready()
    except StoreLost as error:
        lost = True
        note(f"{str(error).rpartition('. ')[0]}.")
    if not lost and force and settings.NEO4J_URI:
        raise BadInput("Edward cannot set your own Neo4j aside; point EDWARD_NEO4J_URI at an empty one.")
    path = None if empty else given or _newest_own(recovery)
    if lost or force:
        return _start_over(app, recovery, path, only, yes)
    if path is None:
        raise Conflict(
            "The store is sound, so nothing was changed; add --force to set it aside all the same."
        )
    try:
        return _upload(app, path, only)
    except Conflict:
        if given or only or app.chosen_mind:
            raise
        raise Conflict(
            "The store is sound and holds memories, so nothing was restored; add --only NAME --mind OTHER to"
            " restore one mind beside them, or --force to set the store aside and go back to the backup."
        ) from None


def _start_over(app: App, recovery: "Recovery", path: Path | None, only: str | None, yes: bool) -> Any:
    if path:
        _check(path)
    ending = f"restore {path}" if path else "start with no memory"
    app.confirm(f"Set aside what is left of the store, and {ending}?", yes)
    with _opened(path) if path else nullcontext() as upload:
        app.connection.own_daemon().stop()
        # The backup made at that stop may have pushed this one out of the folder. It is then uploaded.
        own = path.resolve() if path and path.resolve() in map(Path.resolve, recovery.backups()) else None
        if aside := recovery.start_over(own):
            note(f"What was left is in {aside}, until `edward compact` deletes it.")
        if upload and not own:
            return _send(app, upload, only)
    if own:
        note("Restoring. Every line is read again, which takes about as long as importing it.")
    minds = app.connection.call("GET", "/minds")["minds"]
    if own:
        note("Tokens made with `edward tokens` are not in backups, and must be made again.")
    return {"minds": [{"mind": mind["name"], "lines": mind["lines"]} for mind in minds]}


def _check(path: Path) -> None:
    """Nothing is set aside for a file that cannot be restored."""
    from edward.exports import mind_file

    with _opened(path) as file:
        if _is_zip(file):
            mind_file.check_archive(file)
        else:
            mind_file.check(file)


def _newest_own(recovery: "Recovery") -> Path:
    from edward.runtime.backups import age_in_words

    for path in recovery.backups():
        if archive.is_whole(path) and (made := archive.made_at(path)):
            note(f"The newest backup is {age_in_words(time.time() - made)} old: {path}")
            return path
        note(f"{path} is damaged, and is passed over.")
    raise BadInput(
        f"There is no backup to restore in {recovery.folders[0].path}; name a file of your own, or after a"
        " store was lost, add --empty to start with no memory."
    )


def _newest_in(folder: Path) -> Path:
    stamped = [
        (found[0], path)
        for path in folder.glob("edward-*.zip")
        if (found := re.search(r"\d{8}-\d{6}", path.name))
    ]
    if not stamped:
        raise BadInput(f"There is no backup in {folder}.")
    note(f"Restoring {max(stamped)[1]}.")
    return max(stamped)[1]


def _upload(app: App, path: Path, only: str | None) -> Any:
    with _opened(path) as file:
        return _send(app, file, only)


def _send(app: App, file: IO[bytes], only: str | None) -> Any:
    if _is_zip(file):
        # Naming a mind means that one, as in every other command.
        chosen = {"only": only or app.chosen_mind, "to": app.chosen_mind}
        return app.connection.upload("/restore/backup", chosen, file)
    if only:
        raise BadInput("--only picks a mind from a backup, and this file is not one.")
    return app.connection.upload("/restore", {"mind": app.mind}, file)


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    """One of Edward's own backups comes with the log of what was deleted since, which lies beside it."""
    from edward.runtime.backups import erasures_beside

    try:
        with path.open("rb") as file:
            log = erasures_beside(path)
            if file.seekable() and not log.is_file():
                yield file
                return
            with TemporaryFile() as copy:
                shutil.copyfileobj(file, copy)
                if log.is_file():
                    with archive.refusing_damage(), ZipFile(copy, "a") as packed:
                        packed.writestr(archive.ERASURES, log.read_bytes())
                yield copy
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}.") from None


def _is_zip(file: IO[bytes]) -> bool:
    file.seek(0)
    start = file.read(2)
    file.seek(0)
    return start == b"PK"


def render(reply: Any) -> None:
    for mind in reply["minds"]:
        say(f"Restored {mind['mind']!r}: {counted(mind['lines'], 'line')}.")
    for name in reply.get("deleted", ()):
        note(f"{name!r} was deleted after this backup, and stays so; --only NAME brings it back.")
    if not reply["minds"] and not reply.get("deleted"):
        say("Edward has started with no memory.")
