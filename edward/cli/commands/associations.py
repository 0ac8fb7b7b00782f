from typing import Any

import click

from edward.cli.app import App, at_option, project_option, with_app
from edward.cli.found import is_found
from edward.cli.terminal import table


@click.command("associations")
@click.argument("concept")
@click.option("-k", type=int, help="How many to list. 15 by default.")
@project_option
@at_option
@with_app
def command(app: App, concept: str, k: int | None, **scope: str | None) -> None:
    """List what goes with a Concept more often than by chance."""

    def render(reply: Any) -> None:
        if not is_found(reply, concept):
            return
        found, links = reply["concept"], reply["associations"]
        rows = [
            (link["concept"], link["strength"], link["count"], link["lift"], "core" * link["core"])
            for link in links
        ]
        empty = f"Nothing is associated with {found!r} yet."
        table([f"with {found}", "strength", "lines", "times chance", ""], rows, empty)

    app.show(app.get("/associations", concept=concept, k=k, **scope), render)
