from typing import Any

import click

from edward.cli.app import App, listing, with_app
from edward.cli.terminal import say, table


@listing("paths")
def command(app: App) -> None:
    """List, edit or delete the paths that `learn` stored."""
    app.show(app.get("/paths"), lambda reply: render(reply["paths"]))


@command.command()
@click.argument("path")
@click.option("--steps", help='New steps, such as "Home -> Park -> Lake".')
@click.option("--name", help="A new name.")
@click.option("--importance", type=float, help="From 0 to 1.")
@with_app
def edit(app: App, path: str, **changes: Any) -> None:
    """Change a path, given by its id or name."""
    app.show(app.post("/paths/edit", path=path, **changes), lambda reply: render([reply]))


@command.command()
@click.argument("path")
@with_app
def delete(app: App, path: str) -> None:
    """Delete a path, given by its id or name."""
    app.show(app.post("/paths/delete", path=path), lambda reply: say("Deleted."))


def render(paths: list[Any]) -> None:
    rows = [
        (one["id"], one["name"] or "", one["importance"], one["times"], " → ".join(one["steps"]))
        for one in paths
    ]
    table(["id", "name", "importance", "told", "steps"], rows, empty="No paths. `edward learn` stores one.")
