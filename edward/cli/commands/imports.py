from typing import Any

import click

from edward.cli.app import App, listing, with_app, yes_option
from edward.cli.terminal import brief, say, table, when
from edward.plural import counted


@listing("imports")
def command(app: App) -> None:
    """List imports, or undo one."""
    app.show(app.get("/imports"), render)


@command.command()
@click.argument("import_id", metavar="ID")
@yes_option
@with_app
def undo(app: App, import_id: str, yes: bool) -> None:
    """Remove the lines that an import first stored."""
    for run in app.get("/imports")["imports"]:
        if run["id"] == import_id and run["lines"]:
            app.confirm(f"Remove the {counted(run['lines'], 'line')} imported from {run['name']}?", yes)
    reply = app.post("/imports/undo", import_id=import_id)
    app.show(reply, lambda undone: say(f"Removed {counted(undone['removed'], 'line')}."))


@command.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--clear", is_flag=True, help="Keep no name.")
@with_app
def me(app: App, names: tuple[str, ...], clear: bool) -> None:
    """Show or replace the names that --me has remembered."""
    reply = app.post("/imports/me", me=names) if names or clear else {"me": app.get("/imports")["me"]}
    app.show(reply, lambda own: say(", ".join(own["me"]) or "No speaker is known to be you."))


def render(reply: Any) -> None:
    rows = [
        (
            run["id"],
            when(run["at"]),
            brief(run["name"], 40),
            brief(", ".join(run["formats"]), 30),
            run["lines"],
            run["skipped"],
            "unfinished" if run["state"] == "running" else run["state"],
        )
        for run in reply["imports"]
    ]
    head = ["Id", "When", "From", "Format", "Lines", "Skipped", "State"]
    table(head, rows, empty="Nothing has been imported; try `edward import PATH`.")
