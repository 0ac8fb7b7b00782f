from typing import Any

import click

from edward.cli.app import App, at_option, project_option, with_app
from edward.cli.quotes import fact_row, names_row, quote_row, section
from edward.cli.terminal import say
from edward.plural import counted

NOTICEABLE = 0.03  # in valence


@click.command("digest")
@click.argument("period", nargs=-1)
@project_option
@at_option
@with_app
def command(app: App, period: tuple[str, ...], **scope: Any) -> None:
    """Sum up a period in its own sentences. PERIOD is the last seven days, or such as March."""
    app.show(app.get("/digest", period=" ".join(period) or None, **scope), render)


def render(reply: Any) -> None:
    size = f"{counted(reply['lines'], 'line')} on {counted(reply['days'], 'day')}"
    say(f"{_days(reply)}: {size if reply['lines'] else 'nothing was said'}", bold=True)
    if not reply["lines"] and reply["previous"]:
        say(f"The last day before it with lines is {reply['previous']}.", dim=True)
    section("What happened", map(quote_row, reply["events"]))
    section("People and places", names_row(reply["people"]) + names_row(reply["places"]))
    changes = (
        fact_row(one, f"{one['at']} {'ended' if one['ended'] else 'new  '}") for one in reply["changes"]
    )
    section("What changed", changes)
    if mood := reply["mood"]:
        change = mood["change"] or 0
        trend = f", {'brighter' if change > 0 else 'lower'} than the period before" * (
            abs(change) >= NOTICEABLE
        )
        ends = (
            quote_row(mood[end], f"{end:4} {mood[end]['at'][:10]}") for end in ("high", "low") if mood[end]
        )
        section("Mood", [mood["words"] + trend, *ends])
    section("Ahead", (quote_row(plan["source"], _days(plan)) for plan in reply["plans"]))


def _days(span: Any) -> str:
    return str(span["first"]) if span["first"] == span["last"] else f"{span['first']} to {span['last']}"
