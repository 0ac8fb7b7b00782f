"""Prints the parts that `about`, `day` and `digest` share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import click

from edward.cli.terminal import bold, brief, dim, say

QUOTE_WIDTH = 220
ID_WIDTH = 512
USER = "user"


def day_of(at: str | None) -> str:
    return at[:10] if at else "undated"


def quote_row(quote: Mapping[str, Any], lead: str = "") -> str:
    """When it was said, or `lead`; then the words, and the id of their line."""
    who = "" if quote["speaker"] == USER else f"{bold(brief(quote['speaker'], 24))}: "
    start = dim(lead or day_of(quote["at"]))
    return f"{start}  {who}{brief(quote['text'], QUOTE_WIDTH)}  {dim(brief(quote['id'], ID_WIDTH))}"


def fact_row(fact: Mapping[str, Any], lead: str) -> str:
    cited = " ".join(brief(source["id"], ID_WIDTH) for source in fact["sources"][:1])
    text = brief(fact["text"], QUOTE_WIDTH) + " (may have changed)" * fact["in_doubt"]
    return f"{dim(lead)}  {text}  {dim(cited)}".rstrip()


def names_row(named: Sequence[Mapping[str, Any]]) -> list[str]:
    """Names with their counts, as one row or none."""
    notes = (
        ", ".join([str(one["lines"])] * (one["lines"] > 1) + ["new"] * one.get("new", False)) for one in named
    )
    names = [
        brief(one["name"], 60) + (f" {dim(f'({note})')}" if note else "")
        for one, note in zip(named, notes, strict=True)
    ]
    return [", ".join(names)] if names else []


def section(heading: str, rows: Iterable[str]) -> None:
    """Prints nothing for no rows."""
    if listed := list(rows):
        say(f"\n{heading}", bold=True)
        click.echo("\n".join(f"  {row}" for row in listed))
