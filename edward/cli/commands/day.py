from datetime import date
from functools import partial
from typing import Any

import click

from edward.cli.app import App, at_option, project_option, with_app
from edward.cli.quotes import names_row, quote_row, section
from edward.cli.terminal import line_row, say
from edward.plural import counted


@click.command("day")
@click.argument("day", nargs=-1)
@click.option("--anniversaries", is_flag=True, help="Read this day in earlier years instead.")
@click.option("--limit", "-k", type=int, help="How many lines to show of a day. 200 by default.")
@project_option
@at_option
@with_app
def command(app: App, day: tuple[str, ...], anniversaries: bool, **wanted: Any) -> None:
    """Read a day's lines. DAY is today, or such as 2026-03-19, "19 March" or yesterday."""
    reply = app.get("/day", day=" ".join(day) or None, anniversaries=anniversaries, **wanted)
    app.show(reply, partial(render, anniversaries))


def render(anniversaries: bool, reply: Any) -> None:
    if not anniversaries:
        _render_day(reply)
        if not reply["total"] and (near := [day for day in (reply["previous"], reply["next"]) if day]):
            say(f"\nThe nearest with lines: {' and '.join(near)}.", dim=True)
    elif not reply["anniversaries"]:
        day = date.fromisoformat(reply["day"])
        say(f"Nothing was said on {day.day} {day:%B} in the years before {day.year}.")
    for place, earlier in enumerate(reply["anniversaries"]):
        click.echo("\n" * bool(place), nl=False)
        _render_day(earlier, f", {counted(int(reply['day'][:4]) - int(earlier['day'][:4]), 'year')} ago")


def _render_day(reply: Any, ago: str = "") -> None:
    day = date.fromisoformat(reply["day"])
    mood = f"; {reply['mood']['words']}" if reply["mood"] else ""
    say(f"{day:%A} {day.day} {day:%B} {day.year}{ago}: {counted(reply['total'], 'line')}{mood}", bold=True)
    for moment in reply["moments"]:
        rows = (line_row(line, len(line["text"]) + 1) for line in moment["lines"])
        section(moment["title"] + " (a Memory)" * moment["memory"], rows)
    if (shown := sum(len(moment["lines"]) for moment in reply["moments"])) < reply["total"]:
        say(f"  The first {shown:,}; --limit shows more.", dim=True)
    section("Said of it on other days", map(quote_row, reply["spoken_of"]))
    section("People and places", names_row(reply["people"]) + names_row(reply["places"]))
