"""Secrets that were stored unmasked: the doctor's check, and the offer to mask them."""

import sys
from collections.abc import Sequence
from typing import Any

import click

from edward.cli.app import App
from edward.cli.terminal import brief, say, table
from edward.errors import Conflict
from edward.plural import counted


def check(app: App) -> str:
    """A secret in the user's own notes may be there on purpose, so it is no fault."""
    lines = app.get("/secrets")["lines"]
    if leaked := sum(line["with_agent"] for line in lines):
        raise Conflict(
            f"Keys or passwords are stored unmasked in {counted(leaked, 'line')} from agents; "
            "`edward secrets` lists them, and `edward secrets mask` masks them."
        )
    others = (
        f"; `edward secrets` lists {counted(len(lines), 'other line')} that may hold one" if lines else ""
    )
    return f"none unmasked in agents' text{others}"


def offer(app: App) -> None:
    if app.as_json or not sys.stdin.isatty():
        return
    show(lines := [line for line in app.get("/secrets")["lines"] if line["with_agent"]])
    if click.confirm("Mask them now?", err=True):
        mask(app, lines)


def show(lines: Sequence[Any]) -> None:
    rows = [
        (
            line["id"],
            (line["at"] or "undated")[:10],
            "an agent" if line["with_agent"] else "you",
            brief(line["excerpt"], 60),
        )
        for line in lines
    ]
    table(
        ["Id", "Day", "Kept from", "As it would read"],
        rows,
        empty="No stored line has a secret that Edward can see.",
    )


def mask(app: App, lines: Sequence[Any]) -> None:
    masked = app.post_ids("/secrets/mask", [line["id"] for line in lines], "masked")
    after = " `edward compact` erases the old text from the disk, but not from exports." if masked else ""
    app.show({"masked": masked}, lambda _: say(f"Masked {counted(masked, 'line')}.{after}"))
