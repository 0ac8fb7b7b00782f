"""CSV and TSV: a header that names a column of text, then a row for each line."""

import csv
import json
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from edward.errors import BadInput
from edward.importers.document import RECORD_CHARS, Document
from edward.importers.entries import (
    Event,
    Item,
    Note,
    Options,
    Outcome,
    Problem,
    Reason,
    Record,
    attempt,
)
from edward.importers.records import Fields, event_from, noting_unread_time, written_time
from edward.importers.times import Clock

NAME = "csv"

_SUFFIXES = (".csv", ".tsv")
_TITLE_LINES = 20
# The apostrophe that keeps a spreadsheet from running a cell as a formula.
_GUARD = re.compile(r"\A'(?='*\s*[=+\-@＝＋－＠]|'*[\t\r\n])")


class Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]


def recognises(document: Document, options: Options) -> bool:
    return document.suffix in _SUFFIXES or (
        document.suffix != ".md" and bool(header_of(document, Fields(options)))
    )


def read(document: Document, options: Options) -> Iterator[Item]:
    fields, clock = Fields(options), Clock(options)
    header = header_of(document, fields)
    if not header:
        first = document.head.strip().split("\n")[0][:120]
        raise BadInput(
            f"No column is named text, message, note or the like in {first!r}; "
            "add a header row, or name the column with --column text=NAME."
        )
    used = {key for keys in fields.among(header.names).values() for key in keys[:1]}
    if unread := [name for name in header.names if name and name not in used]:
        yield Note(f"{document.name}: these columns were not read: {', '.join(unread)}. See --column.")

    def event(row: Record) -> Event | Reason:
        picked = fields.pick(row)
        if (picked.get("id") or "").strip().isdigit():
            del picked["id"]  # Every table has a row 1.
        if picked.get("metadata"):
            picked["metadata"] = json.loads(picked["metadata"])
        return event_from(picked, document, clock, NAME)

    yield from noting_unread_time(read_rows(document, header, fields, clock, event), document)


def read_rows(
    document: Document, header: Header, fields: Fields, clock: Clock, read: Callable[[Record], Outcome]
) -> Iterator[tuple[Record, Item]]:
    """Each row, by its columns' names, with what `read` makes of it."""
    rows = (_named(cells, header) for _, cells in _rows(document, header) if cells)
    clock.settle(written_time(fields.pick(row)) for row in rows)
    for number, cells in _rows(document, header):
        place = document.place("line", number)
        if cells is None:
            yield {}, Problem(place, "A quote in this row is not closed, or has text after it.")
        elif any(cell.strip() for cell in cells[len(header.names) :]):
            advice = f"quote text that holds {header.delimiter!r}"
            yield {}, Problem(place, f"The row has more cells than the header; {advice}.")
        else:
            row = _named(cells, header)
            yield from ((row, item) for item in attempt(place, read, row))


def header_of(document: Document, fields: Fields) -> Header | None:
    """The row near the top that names the most fields. Prose must not pass for one."""
    least = 1 if document.suffix in _SUFFIXES else 2
    best, best_count = None, least - 1
    for number, line in enumerate(document.head.split("\n")[: _TITLE_LINES if least == 1 else 1], 1):
        for delimiter in ",;\t|":
            cells = next(
                csv.reader([line[:10_000].replace("\0", "")], delimiter=delimiter, skipinitialspace=True), []
            )
            names = [cell.strip() for cell in cells]
            found = fields.among(names)
            if "text" in found and len(found) > best_count:
                best, best_count = Header(number, delimiter, names), len(found)
    return best


def _rows(document: Document, header: Header) -> Iterator[tuple[int, list[str] | None]]:
    """Each row with the line that it starts on; None for one whose quotes are broken."""
    csv.field_size_limit(RECORD_CHARS)
    lines = (f"{line}\n" for _, line in islice(document.lines(), header.line, None))
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    while True:
        number = header.line + reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            yield number, None
            continue
        if "".join(cells).strip() and [cell.strip() for cell in cells] != header.names:
            yield number, cells


def _named(cells: list[str], header: Header) -> Record:
    padded = (_GUARD.sub("", cell.strip()) for cell in (*cells, *[""] * len(header.names)))
    return dict(zip(header.names, padded, strict=False))
