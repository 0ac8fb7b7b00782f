from typing import Any

import click

from edward.cli.door import Door, listing, with_door
from edward.cli.terminal import table


@listing("concepts")
@click.option("--start", metavar="LETTERS", help="Only names that begin so.")
@click.option("-k", type=int, help="How many to list. 30 by default.")
def command(door: Door, start: str | None, k: int | None) -> None:
    """List, rename or merge Concepts, or set their importance or state."""
    door.show(door.get("/concepts", start=start, k=k), render)


@command.command()
@click.argument("concept")
@click.argument("name")
@with_door
def rename(door: Door, concept: str, name: str) -> None:
    """Rename a Concept. Its old word goes on teaching it."""
    door.show(door.post("/concepts/edit", concept=concept, rename=name), render)


@command.command()
@click.argument("concept")
@click.argument("into")
@with_door
def merge(door: Door, concept: str, into: str) -> None:
    """Merge CONCEPT into INTO."""
    door.show(door.post("/concepts/edit", concept=concept, merge_into=into), render)


@command.command("set")
@click.argument("concept")
@click.option("--importance", type=float, help="From 0 to 1; 0.5 is usual.")
@click.option("--state", type=click.Choice(["active", "inactive", "dormant", "forgotten", "auto"]))
@with_door
def decide(door: Door, concept: str, **decided: Any) -> None:
    """Give a Concept an importance or a state."""
    door.show(door.post("/concepts/edit", concept=concept, **decided), render)


def render(reply: Any) -> None:
    rows = [
        (one["name"], one["count"], one["vad"]["valence"], one["importance"], one["state"])
        for one in reply["concepts"]
    ]
    table(["Concept", "lines", "valence", "importance", "state"], rows, empty="No Concepts.")
