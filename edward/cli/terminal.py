"""Reading and printing. A user's text passes through `plain`, so that it cannot drive the terminal."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import click

from edward.errors import BadInput

# C0 and C1 controls but for tab and newline, and the marks that reverse the direction of text.
CONTROLS = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"


def plain(text: str) -> str:
    return re.sub(CONTROLS, lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def brief(text: str, width: int = 100) -> str:
    """Text on one row, cut to `width` characters."""
    row = plain(" ".join(text[: width * 4].split()))
    return row if len(row) <= width else f"{row[: width - 1]}…"


def input_rows() -> Iterator[str]:
    """Standard input, with each row's ending."""
    try:
        yield from iter(sys.stdin.readline, "")
    except UnicodeDecodeError:
        raise BadInput("Standard input is not UTF-8 text.") from None


def say(text: str = "", **style: Any) -> None:
    click.secho(plain(text), **style)


def dim(text: str) -> str:
    return click.style(plain(text), dim=True)


def bold(text: str) -> str:
    return click.style(plain(text), bold=True)


def note(text: str) -> None:
    say(text, dim=True, err=True)


def complain(text: str) -> None:
    say(f"Error: {text}", fg="red", err=True)


def when(at: str | None) -> str:
    """An ISO time to the minute, on the clock of where it was said."""
    return at[:16].replace("T", " ") if at else "undated"


def line_row(line: Mapping[str, Any], width: int = 100) -> str:
    """A line on one row: when, who, what, and its id."""
    said = f"{bold(brief(line['speaker'], 24))}: {brief(line['text'], width)}"
    return f"{dim(when(line['at']))}  {said}  {dim(brief(line['id'], 512))}"


def table(head: Sequence[str], rows: Iterable[Sequence[object]], empty: str = "") -> None:
    """Prints columns, with numbers to the right, or `empty` if there are no rows."""
    if not (values := [list(row) for row in rows]):
        say(empty)
        return
    cells = [list(head)] + [[_cell(value) for value in row] for row in values]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    numeric = [isinstance(value, int | float) for value in values[0]]
    for place, row in enumerate(cells):
        padded = (
            cell.rjust(width) if right else cell.ljust(width)
            for cell, width, right in zip(row, widths, numeric, strict=True)
        )
        if any(row):
            say("  ".join(padded).rstrip(), dim=place == 0)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}"
    return f"{value:,}" if isinstance(value, int) else plain(str(value)).replace("\n", " ")


def vad_text(vad: Mapping[str, float]) -> str:
    return f"V {vad['valence']:.2f}  A {vad['arousal']:.2f}  D {vad['dominance']:.2f}"


def mood_text(vad: Mapping[str, float]) -> str:
    from edward.language.mood_words import mood_words
    from edward.model import Vad

    return f"{mood_words(Vad(**vad))} ({vad_text(vad)})"
