from typing import Any

import click

from edward.cli.door import Door, listing, with_door, yes_option
from edward.cli.terminal import brief, say, table, when
from edward.plural import counted


@listing("imports")
def command(door: Door) -> None:
    """List imports, or undo one."""
    door.show(door.get("/imports"), render)


@command.command()
@click.argument("import_id", metavar="ID")
@yes_option
@with_door
def undo(door: Door, import_id: str, yes: bool) -> None:
    """Remove the lines that an import first stored."""
    for run in door.get("/imports")["imports"]:
        if run["id"] == import_id and run["lines"]:
            door.confirm(f"Remove the {counted(run['lines'], 'line')} imported from {run['name']}?", yes)
    reply = door.post("/imports/undo", import_id=import_id)
    door.show(reply, lambda undone: say(f"Removed {counted(undone['removed'], 'line')}."))


@command.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--clear", is_flag=True, help="Keep no name.")
@with_door
def me(door: Door, names: tuple[str, ...], clear: bool) -> None:
    """Show or replace the names that --me has remembered."""
    reply = door.post("/imports/me", me=names) if names or clear else {"me": door.get("/imports")["me"]}
    door.show(reply, lambda own: say(", ".join(own["me"]) or "No speaker is known to be you."))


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
