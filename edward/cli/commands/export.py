import sys
from collections.abc import Iterable
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from zipfile import ZipFile

import click

from edward.cli.app import App, with_app, yes_option
from edward.cli.terminal import say
from edward.errors import BadInput
from edward.exports.saving import saving
from edward.plural import counted

_BY_ENDING = {".md": "markdown", ".csv": "csv", ".graphml": "graphml"}
_IN_A_FOLDER = ("days", "dataset")


@click.command("export")
@click.argument("file", required=False, type=click.Path(path_type=Path, allow_dash=True))
@click.option(
    "--format",
    "chosen",
    type=click.Choice(["mind", "markdown", "csv", "graphml"]),
    help="By default, what the ending of FILE says, or else the whole mind.",
)
@click.option("--dataset", metavar="DIR", type=click.Path(path_type=Path), help="Write a data set instead.")
@click.option(
    "--min-strength", type=click.FloatRange(0), help="Leave weaker edges and Moments out of a data set."
)
@click.option(
    "--state",
    multiple=True,
    type=click.Choice(["active", "inactive", "dormant", "forgotten"]),
    help="Keep only this state in a data set. It can repeat.",
)
@yes_option
@with_app
def command(
    app: App,
    file: Path | None,
    chosen: str | None,
    dataset: Path | None,
    min_strength: float | None,
    state: tuple[str, ...],
    yes: bool,
) -> None:
    """Write a mind to FILE, to restore or for other programs.

    FILE.md is Markdown by day, FILE.csv a table and FILE.graphml the graph. Any other name gets the whole
    mind, packed if it ends in .gz. `--format markdown DIR` writes a file a day. FILE may be -.
    """
    path = dataset or file
    if not path or (dataset and (file or chosen)):
        raise click.UsageError("Give either FILE or --dataset DIR.")
    if not dataset and (state or min_strength is not None):
        raise click.UsageError("--min-strength and --state go with --dataset.")
    path = path.expanduser()
    kind = "dataset" if dataset else _format(path, chosen)
    request = {"mind": app.mind, "format": kind, "min_strength": min_strength, "state": state}
    chunks = app.connection.stream("GET", "/export", request)
    if str(file) == "-":
        sys.stdout.buffer.writelines(chunks)
        return
    if kind in _IN_A_FOLDER:
        written = _unpack(chunks, path, app, yes)
    else:
        _ask_before_replacing([path], app, yes)
        with saving(path) as saved:
            saved.writelines(chunks)
        written = [path]
    size = sum(each.stat().st_size for each in written)
    reply = {"mind": app.mind, "format": kind, "path": str(path), "files": len(written), "bytes": size}
    files = f"{counted(len(written), 'file')}, " if kind in _IN_A_FOLDER else ""
    app.show(reply, lambda _: say(f"Wrote {app.mind!r} to {path} ({files}{counted(size, 'byte')})."))


def _format(path: Path, chosen: str | None) -> str:
    ending = path.suffix.lower()
    kind = chosen or _BY_ENDING.get(ending, "mind")
    if kind == "markdown" and ending != ".md" and str(path) != "-":
        return "days"
    return "mind.gz" if kind == "mind" and ending == ".gz" else kind


def _ask_before_replacing(paths: list[Path], app: App, yes: bool) -> None:
    if taken := [path for path in paths if path.is_file() and path.stat().st_size]:
        more = f" and {counted(len(taken) - 1, 'other file')}" if len(taken) > 1 else ""
        app.confirm(f"Replace {taken[0]}{more}?", yes)


def _unpack(chunks: Iterable[bytes], folder: Path, app: App, yes: bool) -> list[Path]:
    with TemporaryFile() as spool:
        spool.writelines(chunks)
        archive = ZipFile(spool)
        paths = {name: folder / name for name in archive.namelist()}
        if any(Path(name).is_absolute() or ".." in Path(name).parts for name in paths):
            raise BadInput("The daemon sent a file that would lie outside the folder.")
        _ask_before_replacing(list(paths.values()), app, yes)
        for name, path in paths.items():
            with archive.open(name) as member, saving(path) as saved:
                copyfileobj(member, saved)
    return list(paths.values())
