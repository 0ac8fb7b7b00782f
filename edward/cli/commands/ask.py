import json
from typing import Any

import click

from edward.cli.app import App, at_option, period_options, project_option, with_app
from edward.cli.terminal import brief, dim, line_row, note, say
from edward.errors import Unavailable

_IDS_SHOWN = 6


@click.command("ask")
@click.argument("question", nargs=-1, required=True)
@period_options
@click.option("--speaker", metavar="NAME", help="Only this speaker's lines.")
@at_option
@project_option
@with_app
def command(app: App, question: tuple[str, ...], **fields: Any) -> None:
    """Answer QUESTION from memory alone, with the lines that say so."""
    fields |= {"question": " ".join(question), "conversation": app.conversation}
    if app.as_json:
        app.show(app.post("/ask", **fields), render)
        return
    reply, streamed = None, ""
    for step in map(json.loads, app.connection.rows("POST", "/ask/stream", {"mind": app.mind, **fields})):
        if "piece" in step:
            say(step["piece"], nl=False)
            streamed += step["piece"]
        elif "error" in step:
            raise Unavailable(step["error"])
        else:
            reply = step
    if streamed:
        say()
    if reply is None:
        raise Unavailable("The answer was cut off; ask again.")
    app.note_if_no_mind(reply)
    render(reply, streamed)


def render(reply: Any, streamed: str = "") -> None:
    sources = reply["sources"]
    if "warning" in reply:
        note(reply["warning"])
    if "model" in reply:
        if rest := reply["answer"].removeprefix(streamed.strip()).strip():
            say(rest)
        for number, source in enumerate(sources, 1):
            click.echo(f"{dim(f'[{number}]')} {line_row({**source, 'text': source['quote']})}")
        return
    lead, _, rest = reply["answer"].partition("\n")
    say(lead, bold=bool(reply["short"] and rest))
    if rest:
        say(rest)
    if sources:
        ids = " ".join(brief(source["id"], 512) for source in sources[:_IDS_SHOWN])
        click.echo(dim(f"Sources: {ids}{' …' * (len(sources) > _IDS_SHOWN)}"))
