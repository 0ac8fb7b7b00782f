from typing import Any

import click

from edward.cli.app import App, listing, with_app
from edward.cli.terminal import table


@listing("concepts")
@click.option("--start", metavar="LETTERS", help="Only names that begin so.")
@click.option("-k", type=int, help="How many to list. 30 by default.")
def command(app: App, start: str | None, k: int | None) -> None:
    """List, rename, merge, split or adjust Concepts."""
    app.show(app.get("/concepts", start=start, k=k), render)


@command.command()
@click.argument("concept")
@click.argument("name")
@with_app
def rename(app: App, concept: str, name: str) -> None:
    """Rename a Concept. Its old word goes on teaching it."""
    app.show(app.post("/concepts/edit", concept=concept, rename=name), render)


@command.command()
@click.argument("concept")
@click.argument("into")
@with_app
def merge(app: App, concept: str, into: str) -> None:
    """Merge CONCEPT into INTO."""
    app.show(app.post("/concepts/edit", concept=concept, merge_into=into), render)


@command.command()
@click.argument("word")
@with_app
def split(app: App, word: str) -> None:
    """Make WORD stand alone again, whether you merged it or Edward took it for another's short name."""
    app.show(app.post("/concepts/split", concept=word), render)


@command.command("set")
@click.argument("concept")
@click.option("--importance", type=float, help="From 0 to 1; 0.5 is usual.")
@click.option("--state", type=click.Choice(["active", "inactive", "dormant", "forgotten", "auto"]))
@click.option("--kind", type=click.Choice(["person", "pet", "place", "organisation", "other", "auto"]))
@with_app
def decide(app: App, concept: str, **decided: Any) -> None:
    """Give a Concept an importance, a state or a kind."""
    app.show(app.post("/concepts/edit", concept=concept, **decided), render)


def render(reply: Any) -> None:
    rows = [
        (
            one["label"],
            one["kind"] or "",
            one["count"],
            one["vad"]["valence"],
            one["importance"],
            one["state"],
        )
        for one in reply["concepts"]
    ]
    table(["Concept", "kind", "lines", "valence", "importance", "state"], rows, empty="No Concepts.")
