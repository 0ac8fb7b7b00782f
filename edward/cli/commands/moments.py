from typing import Any

import click

from edward.cli.app import App, at_option, listing, period_options, project_option, with_app
from edward.cli.terminal import brief, line_row, mood_text, say, table, when
from edward.plural import counted


@listing("moments")
@period_options
@project_option
@at_option
@click.option("--memories", is_flag=True, help="Only those that have become a Memory.")
@click.option("--limit", "-k", type=int, help="How many to list. 20 by default.")
@click.option("--offset", type=int, help="How many to skip.")
def command(app: App, **wanted: Any) -> None:
    """List, show or pin Moments: the episodes that lines fall into."""
    app.show(app.get("/moments", **wanted), render)


@command.command()
@click.argument("moment")
@click.option("--offset", type=int, default=0, help="How many lines to skip.")
@with_app
def show(app: App, moment: str, offset: int) -> None:
    """Show a Moment and its lines."""
    [about] = app.get("/moments", id=moment)["moments"]
    lines = app.get("/lines", moment=moment, oldest_first=True, limit=1000, offset=offset)["lines"]

    def render(about: Any) -> None:
        say(about["title"], bold=True)
        say(f"{when(about['start'])} to {when(about['end'])}, {counted(about['size'], 'line')}")
        say(f"{_standing(about)}; {mood_text(about['vad'])}; salience {about['salience']:.2f}")
        say(f"{about['recall_context']}\n", dim=True)
        for line in lines:
            click.echo(line_row(line, len(line["text"]) + 1))
        if offset + len(lines) < about["size"]:
            say(f"There are more: add --offset {offset + len(lines)}.", dim=True)

    app.show(about | {"lines": lines}, render)


@command.command()
@click.argument("moment")
@with_app
def pin(app: App, moment: str) -> None:
    """Make a Moment a Memory that stays active."""
    app.show(app.post("/moments/pin", moment=moment), render)


@command.command()
@click.argument("moment")
@with_app
def unpin(app: App, moment: str) -> None:
    """Let a Moment fade again."""
    app.show(app.post("/moments/pin", moment=moment, pinned=False), render)


def render(reply: Any) -> None:
    rows = [
        (
            one["id"],
            when(one["start"]),
            one["size"],
            _standing(one),
            brief(one["title"], 80),
        )
        for one in reply["moments"]
    ]
    table(["id", "began", "lines", "state", "title"], rows, empty="No Moments.")
    if len(rows) < reply["total"]:
        say(f"{len(rows)} of {reply['total']:,}.", dim=True)


def _standing(moment: Any) -> str:
    return "pinned" if moment["pinned"] else str(moment["state"]) + ", Memory" * bool(moment["memory"])
