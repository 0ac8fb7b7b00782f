from pathlib import Path
from typing import Any

import click

from edward.cli.app import App, with_app, yes_option
from edward.cli.offers import forget_offered, show_offered
from edward.cli.terminal import note, say, table
from edward.plural import counted


@click.command()
@click.argument("folder", required=False, type=click.Path(path_type=Path, readable=False))
@click.option("--stop", is_flag=True, help="Stop following FOLDER. Its lines stay.")
@click.option("--forget-missing", is_flag=True, help="Forget the lines whose notes were deleted on disk.")
@click.option("--me", multiple=True, metavar="NAME", help="A speaker who is you.")
@click.option("--timezone", metavar="ZONE", help="Where the times were written, if not here.")
@click.option(
    "--day-first/--month-first", default=None, help="How to read 03/04 where a file leaves it open."
)
@yes_option
@with_app
def command(
    app: App, folder: Path | None, stop: bool, forget_missing: bool, yes: bool, **options: Any
) -> None:
    """Keep a vault or journal in step, or list the folders that are.

    While the daemon runs, a new or edited note in FOLDER can be recalled within seconds. A note that you
    delete is listed here, and stays in the mind until you ask to forget it.
    """
    path = folder and str(folder.expanduser().resolve())
    if stop and (forget_missing or not path):
        raise click.UsageError("Give --stop a FOLDER, and nothing else.")
    if stop:
        app.show(
            app.post("/follow/stop", folder=path), lambda _: say(f"Stopped following {path}. Its lines stay.")
        )
    elif forget_missing:
        folders = [one for one in app.get("/follow")["folders"] if path in (None, one["folder"])]
        forget_offered(app, [line for one in folders for line in one["missing"]], "/follow/forget", yes)
    elif path:
        said = f"Following {path}. `edward follow` shows how far it has got."
        app.show(app.post("/follow", folder=path, **options), lambda _: say(said))
    else:
        app.show(app.get("/follow"), render)


def render(reply: Any) -> None:
    rows = [(one["folder"], one["state"], one["files"], one["import_id"]) for one in reply["folders"]]
    table(
        ["Folder", "State", "Files", "Import"],
        rows,
        empty="No folder is followed; try `edward follow FOLDER`.",
    )
    for one in reply["folders"]:
        if one["trouble"]:
            note(f"{one['folder']}: {one['trouble']}")
        for problem in one["problems"]:
            say(f"{problem['place']}: {problem['reason']}", fg="red", err=True)
        if one["missing"]:
            say(f"\nNo longer in {one['folder']}, but still remembered:")
            show_offered(one["missing"])
            say(f"`edward follow --forget-missing` forgets {counted(one['missing_total'], 'line')}.")
