from typing import Any

import click

from edward.cli.app import App, with_app
from edward.cli.terminal import note, say
from edward.plural import counted


@click.command("rebuild")
@with_app
def command(app: App) -> None:
    """Derive a mind's vectors and graph anew from its lines."""

    def render(reply: Any) -> None:
        say(f"Rebuilt {counted(reply['lines'], 'line')} in {counted(reply['moments'], 'Moment')}.")
        if reply["pending"]:
            say("The graph is being learned in the background; `edward status` shows how far it has got.")

    note("Reading every line again, which takes about as long as importing it.")
    app.show(app.post("/rebuild"), render)
