from typing import Any

import click

from edward.cli.app import App, at_option, project_option, with_app
from edward.cli.found import is_found
from edward.cli.quotes import quote_row, section
from edward.cli.terminal import table


@click.command("think")
@click.argument("concept")
@click.option(
    "--depth", type=click.IntRange(1, 8), default=2, show_default=True, help="How many steps to take."
)
@click.option("-k", type=int, help="How many thoughts to show. 15 by default.")
@project_option
@at_option
@with_app
def command(app: App, concept: str, depth: int, k: int | None, **scope: str | None) -> None:
    """Show where a Concept leads, and by which path."""

    def render(reply: Any) -> None:
        if not is_found(reply, concept):
            return
        rows = [(one["concept"], one["activation"], " → ".join(one["path"])) for one in reply["thoughts"]]
        table(["thought", "activation", "path"], rows, empty="Nothing comes to mind.")
        section("Main Moments", map(quote_row, reply["moments"]))

    app.show(app.get("/think", concept=concept, depth=depth, k=k, **scope), render)
