from typing import Any

import click

from edward.cli.app import App, given_vad, read_project, vad_options, with_app
from edward.cli.terminal import input_rows, say
from edward.client.events import new_event


@click.command("ingest")
@click.argument("text")
@click.option("--at", metavar="TIME", help="When it was said, in ISO 8601. Now, by default.")
@click.option("--speaker", metavar="NAME", help="Who said it. `user` by default.")
@click.option("--episode", metavar="NAME", help="The conversation that it belongs to.")
@click.option("--project", metavar="NAME", callback=read_project, help="The project that it belongs to.")
@vad_options
@with_app
def command(app: App, text: str, **fields: Any) -> None:
    """Store one line. TEXT may be - for standard input."""
    if text == "-":
        text = "".join(input_rows()).removesuffix("\n")
    vad = given_vad(fields)
    reply = app.post("/capture", events=[new_event(text, vad=vad, **fields)])
    app.show(reply, lambda reply: say(f"Stored as {reply['ids'][0]}."))
