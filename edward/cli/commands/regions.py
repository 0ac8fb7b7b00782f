from typing import Any

import click

from edward.cli.app import App, listing, with_app
from edward.cli.terminal import brief, table


@listing("regions")
def command(app: App) -> None:
    """List, rename or delete groups of related Concepts."""
    app.show(app.get("/regions"), render)


@command.command()
@click.argument("region")
@click.argument("name")
@with_app
def rename(app: App, region: str, name: str) -> None:
    """Name a region, given by its id or name. The name survives sleep."""
    app.show(app.post("/regions/rename", region=region, name=name), render)


@command.command()
@click.argument("region")
@with_app
def delete(app: App, region: str) -> None:
    """Take a region off the list. Its Concepts and lines stay."""
    app.show(app.post("/regions/delete", region=region), render)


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
