"""Lines for people to read: Markdown by day, and CSV for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from urllib.parse import urlencode

import orjson

from edward.model import Line

UNDATED = "undated"
COLUMNS = (
    "id",
    "at",
    "speaker",
    "text",
    "episode",
    "project",
    "source",
    "valence",
    "arousal",
    "dominance",
    "metadata",
)
# Apostrophes before a formula are guarded too, so that the importer can take exactly one off.
_FORMULA = re.compile(r"'*(\s*[=+\-@＝＋－＠]|[\t\r\n])")
# What a viewer would run or fetch: HTML, pictures and links.
_ACTIVE = re.compile(r"(\\*)(<(?=[A-Za-z/!?])|(?<=!)\[|\](?=\())")


def in_order(lines: Iterable[Line]) -> list[Line]:
    """By the day on which each was said, where it was said, with the undated last."""
    return sorted(lines, key=lambda line: (_day(line), line.at, line.seq))


def markdown_days(lines: Iterable[Line]) -> Iterator[tuple[str, str]]:
    """Each day, with its page."""
    for day, said in groupby(in_order(lines), _day):
        yield day, f"# {day}\n\n" + "\n".join(map(_entry, said))


def csv_rows(lines: Iterable[Line]) -> Iterator[str]:
    # Without the byte-order mark, Excel reads the file in the machine's own encoding.
    yield "\ufeff" + _row(COLUMNS)
    for line in in_order(lines):
        metadata = orjson.dumps(line.metadata).decode() if line.metadata else None
        said = (line.id, line.when, line.speaker, line.text, line.episode, line.project, line.source)
        yield _row((*said, *(f"{value:.3f}" for value in line.vad), metadata))


def _day(line: Line) -> str:
    return (line.when or UNDATED)[:10]


def _entry(line: Line) -> str:
    time = f"{line.at:%H:%M} " if line.precision == "exact" else ""
    quoted = "".join(f"> {row}  \n" for row in _inert(line.text).splitlines())
    speaker = _inert(" ".join(line.speaker.split()))
    return f"**{time}{speaker}**\n\n{quoted.rstrip()}\n\n<!-- {_details(line)} -->\n"


def _details(line: Line) -> str:
    """What importing the page again needs and a reader does not, so it goes in a comment."""
    details = {
        "id": line.id,
        "at": line.precision == "exact" and line.when,
        "episode": line.episode,
        "project": line.project,
        "source": line.source,
        "kind": line.kind not in ("said", "path") and line.kind,
    }
    return urlencode({key: value for key, value in details.items() if value}, safe=":/").replace("--", "-%2D")


def _inert(text: str) -> str:
    return _ACTIVE.sub(r"\1\1\\\2", text)


def _row(cells: Iterable[str | None]) -> str:
    row = io.StringIO()
    # Quoting all keeps a cell whole in a spreadsheet that splits at semicolons.
    writer = csv.writer(row, quoting=csv.QUOTE_ALL)
    writer.writerow(f"'{cell}" if cell and _FORMULA.match(cell) else cell for cell in cells)
    return row.getvalue()
