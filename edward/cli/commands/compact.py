from functools import partial
from typing import Any

import click

from edward.agents import queue
from edward.cli.app import App, json_option, pass_app
from edward.cli.terminal import note, say
from edward.plural import counted


@click.command()
@json_option
@pass_app
def command(app: App) -> None:
    """Erase forgotten text from the disk, for every mind."""
    # A queued turn may hold forgotten text. Once delivered, it is stored or dropped, and its file is gone.
    queue.deliver(app.home, partial(app.connection.call, "POST", queue.ROUTE))
    note("Filling a new store. Recall and writes go on meanwhile, but for a few seconds at the end.")
    app.show(app.connection.call("POST", "/compact"), _render)


def _render(reply: Any) -> None:
    sizes = f"{reply['bytes_before'] / 1e6:,.1f} MB is now {reply['bytes_after'] / 1e6:,.1f} MB"
    say(f"Copied {counted(reply['minds'], 'mind')} and erased the old store: {sizes}.")
