from typing import Any

import click

from edward.cli.app import App, at_option, project_option, with_app
from edward.cli.found import is_found
from edward.cli.terminal import table


@click.command("next")
@click.argument("words", nargs=-1, required=True)
@click.option("-k", type=int, help="How many to list. 10 by default.")
@project_option
@at_option
@with_app
def command(app: App, words: tuple[str, ...], k: int | None, **scope: str | None) -> None:
    """Predict the Concept that follows some words."""
    said = " ".join(words)

    def render(reply: Any) -> None:
        if not is_found(reply, said):
            return
        concept = reply["concept"]
        rows = [(one["concept"], one["probability"], one["count"]) for one in reply["next"]]
        table([f"after {concept}", "probability", "times"], rows, f"Nothing has followed {concept!r} yet.")

    app.show(app.get("/next", words=said, k=k, **scope), render)
