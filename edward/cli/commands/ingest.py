import sys
from typing import Any

import click

from edward.cli.door import Door, with_door
from edward.cli.terminal import say
from edward.client.events import new_event
from edward.errors import BadInput


@click.command("ingest")
@click.argument("text")
@click.option("--at", metavar="TIME", help="When it was said, in ISO 8601. Now, by default.")
@click.option("--speaker", metavar="NAME", help="Who said it. `user` by default.")
@click.option("--episode", metavar="NAME", help="The conversation that it belongs to.")
@click.option("--project", metavar="NAME", help="The project that it belongs to.")
@click.option("--valence", type=float, help="0 is unhappy, 1 is happy. Appraised from the text by default.")
@click.option("--arousal", type=float, help="0 is calm, 1 is stirred.")
@click.option("--dominance", type=float, help="0 is helpless, 1 is in control.")
@with_door
def command(door: Door, text: str, **fields: Any) -> None:
    """Store one line. TEXT may be - for standard input."""
    if text == "-":
        text = read_input().removesuffix("\n")
    vad = {
        axis: value for axis in ("valence", "arousal", "dominance") if (value := fields.pop(axis)) is not None
    }
    for axis, value in vad.items():
        if not 0 <= value <= 1:
            raise BadInput(f"--{axis} must be between 0 and 1.")
    reply = door.post("/capture", events=[new_event(text, vad=vad or None, **fields)])
    door.show(reply, lambda reply: say(f"Stored as {reply['ids'][0]}."))


def read_input() -> str:
    try:
        return sys.stdin.read()
    except UnicodeDecodeError:
        raise BadInput("Standard input is not UTF-8 text.") from None
