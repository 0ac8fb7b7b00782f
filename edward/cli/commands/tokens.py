from typing import Any

import click

from edward.access import ACTIONS
from edward.cli.app import App, json_option, listing, pass_app
from edward.cli.terminal import brief, note, say, table, when


@listing("tokens")
def command(app: App) -> None:
    """List, make or revoke tokens with limited access."""
    app.show(app.connection.call("GET", "/tokens"), render)


@command.command()
@click.argument("name")
@click.option("--mind", "minds", metavar="NAME", multiple=True, help="A mind that it reaches. It can repeat.")
@click.option("--all-minds", is_flag=True, help="Let it reach every mind.")
@click.option(
    "--allow", metavar="ACTIONS", default="read", show_default=True, help=f"Any of {','.join(ACTIONS)}."
)
@json_option
@pass_app
def create(app: App, name: str, minds: tuple[str, ...], all_minds: bool, allow: str) -> None:
    """Make a token, and print it this once."""
    minds = minds or ((app.chosen_mind,) if app.chosen_mind else ())
    if bool(minds) == all_minds:
        raise click.UsageError("Give either --mind or --all-minds.")
    wanted = {"name": name, "actions": allow.lower().replace(",", " ").split(), "minds": list(minds) or None}
    app.show(app.connection.call("POST", "/tokens", wanted), lambda reply: say(reply["token"]))
    note("Keep it now: Edward stores only its hash.")


@command.command()
@click.argument("name")
@json_option
@pass_app
def revoke(app: App, name: str) -> None:
    """Revoke a token, at once."""
    app.show(
        app.connection.call("POST", "/tokens/revoke", {"name": name}), lambda reply: say(f"Revoked {name}.")
    )


def render(reply: Any) -> None:
    rows = [
        (
            one["name"],
            ",".join(one["actions"]),
            brief(", ".join(one["minds"] or ["(all)"]), 50),
            when(one["created"]),
        )
        for one in reply["tokens"]
    ]
    table(["name", "may", "minds", "made"], rows, empty="No tokens but the owner's.")
