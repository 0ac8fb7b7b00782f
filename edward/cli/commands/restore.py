import re
from pathlib import Path
from typing import Any

import click

from edward.cli.app import App, with_app
from edward.cli.terminal import note, say
from edward.errors import BadInput
from edward.plural import counted


@click.command("restore")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--only", metavar="NAME", help="Restore just this mind of a backup; --mind gives it another name."
)
@with_app
def command(app: App, file: Path, only: str | None) -> None:
    """Restore an export into an empty mind, or every mind of a backup.

    FILE may be a folder of backups, of which the newest is taken.
    """
    path = _newest_backup(file) if (file := file.expanduser()).is_dir() else file
    try:
        with path.open("rb") as opened:
            if opened.peek(2).startswith(b"PK"):
                # Naming a mind means that one, as in every other command.
                chosen = {"only": only or app.chosen_mind, "to": app.chosen_mind}
                reply = app.connection.upload("/restore/backup", chosen, opened)
            elif only:
                raise BadInput(f"--only picks a mind from a backup, and {path} is not one.")
            else:
                reply = app.connection.upload("/restore", {"mind": app.mind}, opened)
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}.") from None
    app.show(reply, render)


def _newest_backup(folder: Path) -> Path:
    stamped = [
        (found[0], path)
        for path in folder.glob("edward-*.zip")
        if (found := re.search(r"\d{8}-\d{6}", path.name))
    ]
    if not stamped:
        raise BadInput(f"There is no backup in {folder}.")
    note(f"Restoring {max(stamped)[1]}.")
    return max(stamped)[1]


def render(reply: Any) -> None:
    for mind in reply["minds"]:
        say(f"Restored {mind['mind']!r}: {counted(mind['lines'], 'line')}, {counted(mind['edges'], 'edge')}.")
