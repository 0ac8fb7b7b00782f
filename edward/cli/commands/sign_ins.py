from typing import Any

import click

from edward.cli.app import App, json_option, listing, pass_app
from edward.cli.terminal import say, table, when


@listing("sign-ins")
def command(app: App) -> None:
    """List or revoke the browsers that are signed in to the page."""
    app.show(app.connection.call("GET", "/sign-ins"), render)


@command.command()
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--all", "every", is_flag=True, help="Sign every browser out.")
@json_option
@pass_app
def revoke(app: App, ids: tuple[str, ...], every: bool) -> None:
    """Sign browsers out, at once."""
    if bool(ids) == every:
        raise click.UsageError("Give either the ids that `edward sign-ins` lists, or --all.")
    reply = app.connection.call("POST", "/sign-ins/revoke", {"ids": list(ids), "all": every})
    app.show(reply, lambda _: say(f"Signed out {', '.join(ids) or 'every browser'}."))


def render(reply: Any) -> None:
    rows = [
        (one["id"], one["browser"], one["token"], when(one["created"]), when(one["used"]))
        for one in reply["sign_ins"]
    ]
    table(["id", "browser", "token", "signed in", "last used"], rows, empty="No browser is signed in.")
