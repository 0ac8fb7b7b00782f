import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import click

from edward.cli.app import App, at_option, project_option, with_app
from edward.cli.quotes import day_of, fact_row, names_row, quote_row, section
from edward.cli.terminal import brief, dim, say, table
from edward.plural import counted

KINDS = ["person", "pet", "place", "organisation", "other"]
MONTHS_SHOWN = 24
BAR_WIDTH = 20


@click.command("about")
@click.argument("name", nargs=-1)
@click.option("--kind", type=click.Choice(KINDS), help="With no NAME, list only this kind.")
@click.option("-k", type=int, help="With no NAME, how many to list. 100 by default.")
@project_option
@at_option
@with_app
def command(app: App, name: tuple[str, ...], kind: str | None, k: int | None, **scope: Any) -> None:
    """Show all that is known of someone or something. With no NAME, list the people, pets and places."""
    if wanted := " ".join(name):
        app.show(app.get("/entities/about", name=wanted, **scope), partial(render_page, wanted))
    else:
        app.show(app.get("/entities", kind=kind, k=k, **scope), render_list)


def render_list(reply: Any) -> None:
    rows = [
        (
            brief(one["name"], 40),
            one["kind"],
            one["lines"],
            day_of(one["first"]),
            day_of(one["last"]),
            brief(", ".join(one["aliases"]), 50),
        )
        for one in reply["entities"]
    ]
    table(["name", "kind", "lines", "first", "last", "also called"], rows, empty="No one is named yet.")
    if len(rows) < reply["total"]:
        say(f"{len(rows)} of {reply['total']:,}.", dim=True)


def render_page(wanted: str, page: Any) -> None:
    entity, choices = page["entity"], ", ".join(page["choices"])
    if not entity:
        say(f"{wanted!r} may be any of these: {choices}" if choices else f"No line names {wanted!r}.")
        return
    if page["match"] == "near":
        say(f"No line names {wanted!r}, so this is for a near spelling.", dim=True)
    kind = "" if entity["kind"] == "other" else f", {entity['kind']}"
    say(f"{entity['name']}{kind}: {counted(entity['lines'], 'line')}", bold=True)
    if entity["aliases"]:
        say(f"Also called {', '.join(entity['aliases'])}.")
    if choices:
        say(f"There is also: {choices}.", dim=True)
    section("Who", map(quote_row, page["who"]))
    section("Now", (fact_row(fact, f"since {day_of(fact['since'])}") for fact in page["facts"]))
    section(
        "Before",
        (fact_row(one, f"{day_of(one['since'])} to {day_of(one['until'])}") for one in page["earlier"]),
    )
    if entity["lines"] > len(page["moments"]):
        section("First and last", map(quote_row, [page["first"], page["last"]][: entity["lines"]]))
    section("Main Moments", map(quote_row, page["moments"]))
    section("Goes with", names_row(page["companions"]) + names_row(page["topics"]))
    if len(page["months"]) > 1:
        mood = f", and your mood ({page['mood']['words']} on the whole)" if page["mood"] else ""
        section(f"Mentions{mood}", _month_rows(page["months"][-MONTHS_SHOWN:]))


def _month_rows(months: list[Any]) -> Iterator[str]:
    most = max(max(month["lines"] for month in months), BAR_WIDTH)
    for month in months:
        bar = "█" * math.ceil(month["lines"] * BAR_WIDTH / most)
        valence = "" if month["valence"] is None else f"  valence {month['valence']:.2f}"
        yield f"{dim(month['month'])}  {bar:{BAR_WIDTH}} {month['lines']:>4}{valence}"
