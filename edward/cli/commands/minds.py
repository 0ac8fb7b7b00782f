from typing import Any

import click

from edward.cli.door import Door, listing, with_door, yes_option
from edward.cli.terminal import say, table, when
from edward.plural import counted


@listing("minds")
def command(door: Door) -> None:
    """List, rename, reset or delete minds."""

    def render(reply: Any) -> None:
        rows = [
            (one["name"], one["lines"], when(one["created"]), "in use" * (one["name"] == door.mind))
            for one in reply["minds"]
        ]
        table(["mind", "lines", "made", ""], rows, empty="No minds yet. The first line makes one.")

    door.show(door.connection.call("GET", "/minds"), render)


@command.command()
@click.argument("name")
@click.argument("to")
@with_door
def rename(door: Door, name: str, to: str) -> None:
    """Give a mind another name."""
    door.show(door.post("/minds/rename", mind=name, to=to), lambda reply: say(f"{name} is now {to}."))


@command.command()
@click.argument("name")
@yes_option
@with_door
def reset(door: Door, name: str, yes: bool) -> None:
    """Delete all that a mind holds, and keep its name."""
    _empty(door, "reset", name, yes)


@command.command()
@click.argument("name")
@yes_option
@with_door
def delete(door: Door, name: str, yes: bool) -> None:
    """Delete a mind and all that it holds."""
    _empty(door, "delete", name, yes)


def _empty(door: Door, how: str, name: str, yes: bool) -> None:
    if not yes and (status := door.connection.call("GET", "/status", {"mind": name}))["revision"]:
        door.confirm(
            f"{how.capitalize()} the mind {name!r}, with its {counted(status['lines'], 'line')}?", yes
        )
    door.show(
        door.post(f"/minds/{how}", mind=name),
        lambda reply: say(f"{counted(reply['forgotten'], 'line')} deleted."),
    )
