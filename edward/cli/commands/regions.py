from typing import Any

import click

from edward.cli.door import Door, listing, with_door
from edward.cli.terminal import brief, table


@listing("regions")
def command(door: Door) -> None:
    """List, rename or delete the communities of Concepts that sleep found."""
    door.show(door.get("/regions"), render)


@command.command()
@click.argument("region")
@click.argument("name")
@with_door
def rename(door: Door, region: str, name: str) -> None:
    """Name a region, given by its id or name. The name survives sleep."""
    door.show(door.post("/regions/rename", region=region, name=name), render)


@command.command()
@click.argument("region")
@with_door
def delete(door: Door, region: str) -> None:
    """Take a region off the list. Its Concepts and lines stay."""
    door.show(door.post("/regions/delete", region=region), render)


def render(reply: Any) -> None:
    rows = [
        (
            one["id"],
            brief(one["name"], 40),
            one["size"],
            brief(", ".join(one["words"][0 if one["named"] else 3 :]), 56),
        )
        for one in reply["regions"]
    ]
    table(["id", "name", "Concepts", "among them"], rows, empty="No regions. `edward sleep` finds them.")
