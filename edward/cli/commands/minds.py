from typing import Any

import click

from edward.cli.app import App, listing, with_app, yes_option
from edward.cli.terminal import say, table, when
from edward.plural import counted


@listing("minds")
def command(app: App) -> None:
    """List, rename, reset or delete minds."""

    def render(reply: Any) -> None:
        rows = [
            (one["name"], one["lines"], when(one["created"]), "in use" * (one["name"] == app.mind))
            for one in reply["minds"]
        ]
        table(["mind", "lines", "made", ""], rows, empty="No minds yet. The first line makes one.")

    app.show(app.connection.call("GET", "/minds"), render)


@command.command()
@click.argument("name")
@click.argument("to")
@with_app
def rename(app: App, name: str, to: str) -> None:
    """Give a mind another name."""
    app.show(app.post("/minds/rename", mind=name, to=to), lambda reply: say(f"{name} is now {to}."))


@command.command()
@click.argument("name")
@yes_option
@with_app
def reset(app: App, name: str, yes: bool) -> None:
    """Delete all that a mind holds, and keep its name."""
    _empty(app, "reset", name, yes)


@command.command()
@click.argument("name")
@yes_option
@with_app
def delete(app: App, name: str, yes: bool) -> None:
    """Delete a mind and all that it holds."""
    _empty(app, "delete", name, yes)


def _empty(app: App, how: str, name: str, yes: bool) -> None:
    if not yes and (status := app.connection.call("GET", "/status", {"mind": name}))["revision"]:
        app.confirm(
            f"{how.capitalize()} the mind {name!r}, with its {counted(status['lines'], 'line')}?", yes
        )
    app.show(
        app.post(f"/minds/{how}", mind=name),
        lambda reply: say(f"{counted(reply['forgotten'], 'line')} deleted."),
    )
