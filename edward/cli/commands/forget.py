import shlex
from typing import Any

import click

from edward.cli.app import App, period_options, with_app, yes_option
from edward.cli.terminal import line_row, note, say
from edward.errors import NotFound
from edward.plural import counted


@click.command("forget")
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--moment", metavar="ID", help="All of one Moment.")
@click.option("--import", "import_id", metavar="ID", help="All that one import stored.")
@period_options
@click.option("--query", metavar="WORDS", help="The lines that have every one of these words.")
@yes_option
@with_app
def command(app: App, ids: tuple[str, ...], yes: bool, **wanted: Any) -> None:
    """Delete lines, and unlearn all that they taught.

    Anything but named ids is shown first. Where several options are given, a line must fit them all.
    """
    reply = app.post("/forget", ids=list(ids) or None, **wanted)
    if not ids and reply["matched"]:
        for line in reply["lines"]:
            click.echo(line_row(line), err=True)
        if more := reply["matched"] - len(reply["lines"]):
            note(f"and {more:,} more")
        app.confirm(f"Forget {counted(reply['matched'], 'line')}?", yes)
        reply = app.post("/forget", confirm=True, up_to=reply["up_to"], **wanted)
    app.show(reply, lambda reply: say(f"Forgot {counted(reply['forgotten'], 'line')}."))
    if replies := reply["replies"]:
        again = shlex.join(["edward", "forget", "--mind", app.mind, "--", *replies])
        note(f"An assistant replied to that, and may have repeated it. To forget the reply too, run: {again}")
    if reply["unknown"]:
        raise NotFound(
            f"No line has the id {', '.join(reply['unknown'][:5])}; to forget by words, use --query."
        )
