from typing import Any

import click

from edward.cli.app import App, given_vad, vad_options, with_app
from edward.cli.terminal import line_row


@click.command("edit")
@click.argument("id")
@click.argument("text", required=False)
@click.option("--at", metavar="TIME", help="When it was said, in ISO 8601.")
@click.option("--speaker", metavar="NAME", help="Who said it.")
@vad_options
@with_app
def command(app: App, id: str, **changes: Any) -> None:
    """Change a line. Its old text is unlearned, and is not kept."""
    changes["vad"] = given_vad(changes)
    if not any(value is not None for value in changes.values()):
        raise click.UsageError("Give the new text, or an option to change.")
    app.show(app.post("/lines/edit", id=id, **changes), lambda line: click.echo(line_row(line)))
