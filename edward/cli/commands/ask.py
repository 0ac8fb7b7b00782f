import json
from collections.abc import Iterable, Iterator
from typing import Any

import click

from edward.cli.door import Door, with_door
from edward.cli.terminal import brief, dim, line_row, note, say
from edward.errors import Unavailable

_IDS_SHOWN = 6


@click.command("ask")
@click.argument("question", nargs=-1, required=True)
@click.option("--at", metavar="TIME", help="Ask as of this time, in ISO 8601. Later lines are not seen.")
@click.option("--project", metavar="NAME", help="Only this project's lines, and those with no project.")
@with_door
def command(door: Door, question: tuple[str, ...], **fields: Any) -> None:
    """Answer QUESTION from memory alone, with the lines that say so."""
    fields |= {"question": " ".join(question), "conversation": door.conversation}
    if door.as_json:
        door.show(door.post("/ask", **fields), render)
        return
    reply, streamed = None, False
    for step in _steps(door.connection.stream("POST", "/ask/stream", {"mind": door.mind, **fields})):
        if "piece" in step:
            say(step["piece"], nl=False)
            streamed = True
        else:
            reply = step
    if streamed:
        say()
    if reply is None:
        raise Unavailable("The answer was cut off; ask again.")
    if not reply["revision"]:
        note(f"There is no mind named {door.mind!r} yet, so it reads as empty.")
    render(reply)


def render(reply: Any) -> None:
    sources = reply["sources"]
    if "warning" in reply:
        note(reply["warning"])
    if "model" in reply:
        for number, source in enumerate(sources, 1):
            click.echo(f"{dim(f'[{number}]')} {line_row({**source, 'text': source['quote']})}")
        return
    say(reply["answer"])
    if sources:
        ids = " ".join(brief(source["id"], 512) for source in sources[:_IDS_SHOWN])
        click.echo(dim(f"Sources: {ids}{' …' * (len(sources) > _IDS_SHOWN)}"))


def _steps(chunks: Iterable[bytes]) -> Iterator[Any]:
    unfinished = b""
    for chunk in chunks:
        *rows, unfinished = (unfinished + chunk).split(b"\n")
        yield from map(json.loads, rows)
