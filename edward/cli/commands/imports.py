from typing import Any

import click

from edward.cli.app import App, listing, with_app, yes_option
from edward.cli.offers import forget_offered, show_offered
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
    """Remove the lines that only this import gave."""
    for run in app.get("/imports")["imports"]:
        if run["id"] == import_id and run["only_here"]:
            app.confirm(f"Remove the {counted(run['only_here'], 'line')} imported from {run['name']}?", yes)
    app.show(app.post("/imports/undo", import_id=import_id), _undone)


def _undone(reply: Any) -> None:
    say(f"Removed {counted(reply['removed'], 'line')}.")
    if reply["kept"]:
        say(f"Kept {counted(reply['kept'], 'line')} that another import gave too.")
    if reply["no_longer_me"]:
        say(f"No longer taken to be you: {', '.join(reply['no_longer_me'])}.")


@command.command()
@click.option("--forget", is_flag=True, help="Forget them, a thousand at a time.")
@yes_option
@with_app
def stale(app: App, forget: bool, yes: bool) -> None:
    """List lines from 0.1.0 that their files no longer give."""
    reply = app.get("/imports/stale")
    if forget:
        forget_offered(app, reply["lines"], "/forget", yes)
        return
    app.show(reply, lambda _: show_offered(reply["lines"]))
    if reply["total"] and not app.as_json:
        say(f"{counted(reply['total'], 'line')} in all. Add --forget, or pick some for `edward forget ID…`.")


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
