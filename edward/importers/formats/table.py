"""CSV and its kin: a header that names a column of text, then a row for each line."""

import csv
import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from edward.errors import BadInput
from edward.importers.document import RECORD_CHARS, Document
from edward.importers.entries import Event, Item, Note, Options, Problem, Record, attempt
from edward.importers.records import Fields, event_from, written_time
from edward.importers.times import Clock

NAME = "csv"

_SUFFIXES = (".csv", ".tsv")
_TITLE_LINES = 20
# The apostrophe that keeps a spreadsheet from running a cell as a formula.
_GUARD = re.compile(r"\A'(?='*\s*[=+\-@＝＋－＠]|'*[\t\r\n])")


class _Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]


def recognises(document: Document, options: Options) -> bool:
    return document.suffix in _SUFFIXES or (
        document.suffix != ".md" and bool(_header(document, Fields(options)))
    )


def read(document: Document, options: Options) -> Iterator[Item]:
    fields, clock = Fields(options), Clock(options)
    header = _header(document, fields)
    if not header:
        first = document.head.strip().split("\n")[0][:120]
        raise BadInput(
            f"No column is named text, message, note or the like in {first!r}; "
            "add a header row, or name the column with --column text=NAME."
        )
    used = {key for keys in fields.among(header.names).values() for key in keys[:1]}
    if unread := [name for name in header.names if name and name not in used]:
        yield Note(f"{document.name}: these columns were not read: {', '.join(unread)}. See --column.")
    rows = (cells for _, cells in _rows(document, header) if cells)
    clock.settle(written_time(_picked(cells, header, fields)) for cells in rows)

    def event(cells: list[str]) -> Event | None:
        if any(cell.strip() for cell in cells[len(header.names) :]):
            raise BadInput(
                f"The row has more cells than the header; quote text that holds {header.delimiter!r}."
            )
        picked = _picked(cells, header, fields)
        if (picked.get("id") or "").strip().isdigit():
            del picked["id"]  # Every table has a row 1.
        if picked.get("metadata"):
            picked["metadata"] = json.loads(picked["metadata"])
        return event_from(picked, document, clock, NAME)

    for number, cells in _rows(document, header):
        place = document.place("line", number)
        if cells is None:
            yield Problem(place, "A quote in this row is not closed, or has text after it.")
        else:
            yield from attempt(place, event, cells)


def _header(document: Document, fields: Fields) -> _Header | None:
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
                best, best_count = _Header(number, delimiter, names), len(found)
    return best


def _rows(document: Document, header: _Header) -> Iterator[tuple[int, list[str] | None]]:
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


def _picked(cells: list[str], header: _Header, fields: Fields) -> Record:
    padded = (_GUARD.sub("", cell.strip()) for cell in (*cells, *[""] * len(header.names)))
    return fields.pick(dict(zip(header.names, padded, strict=False)))
