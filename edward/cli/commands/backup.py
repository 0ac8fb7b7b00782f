from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from zipfile import ZipFile

import click

from edward.cli.app import App, with_app
from edward.cli.terminal import say
from edward.exports.saving import saving
from edward.plural import counted


@click.command("backup")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, file_okay=False))
@with_app
def command(app: App, folder: Path) -> None:
    """Save every mind to a new zip in DIR, while Edward runs. `edward restore` reads it."""
    stem = f"edward-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    paths = (folder.expanduser() / f"{stem}{f'_{n}' if n else ''}.zip" for n in count())
    path = next(path for path in paths if not path.exists())
    with saving(path) as saved:
        saved.writelines(app.connection.stream("GET", "/backup"))
    with ZipFile(path) as archive:
        minds = len(archive.namelist())
    reply = {"path": str(path), "minds": minds, "bytes": path.stat().st_size}
    app.show(reply, lambda _: say(f"Saved {counted(minds, 'mind')} to {path}."))
