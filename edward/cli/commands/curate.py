from typing import Any

import click

from edward.cli.app import App, with_app
from edward.cli.commands.facts import render_proposals
from edward.cli.terminal import note
from edward.plural import counted

BATCH_LINES = 40


@click.command("curate")
@click.option(
    "--lines", type=click.IntRange(min=1), default=200, show_default=True, help="The most lines to read."
)
@with_app
def command(app: App, lines: int) -> None:
    """Have the language model propose facts from the latest lines."""
    total: dict[str, Any] = {"proposed": [], "known": 0, "notes": [], "stray": [], "read": 0}
    before = None
    while total["read"] < lines:
        reply = app.post("/curate", lines=min(BATCH_LINES, lines - total["read"]), before=before)
        total = {name: so_far + reply[name] for name, so_far in total.items()}
        note(f"Read {counted(total['read'], 'line')}.")
        if (before := reply["before"]) is None:
            break
    app.show(total | {"before": before}, render_proposals)
