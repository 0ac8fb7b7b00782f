import json
from typing import Any

import click

from edward.cli.app import App, at_option, project_option, with_app
from edward.cli.terminal import brief, dim, line_row, note, say
from edward.errors import Unavailable

_IDS_SHOWN = 6


@click.command("ask")
@click.argument("question", nargs=-1, required=True)
@at_option
@project_option
@with_app
def command(app: App, question: tuple[str, ...], **fields: Any) -> None:
    """Answer QUESTION from memory alone, with the lines that say so."""
    fields |= {"question": " ".join(question), "conversation": app.conversation}
    if app.as_json:
        app.show(app.post("/ask", **fields), render)
        return
    reply, streamed = None, False
    for step in map(json.loads, app.connection.rows("POST", "/ask/stream", {"mind": app.mind, **fields})):
        if "piece" in step:
            say(step["piece"], nl=False)
            streamed = True
        else:
            reply = step
    if streamed:
        say()
    if reply is None:
        raise Unavailable("The answer was cut off; ask again.")
    app.note_if_no_mind(reply)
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
