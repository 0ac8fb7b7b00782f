"""Events as JSON Lines, or as a list in a JSON file."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from edward.errors import BadInput
from edward.importers.document import Document
from edward.importers.entries import Event, Item, Options, Problem, Reason, attempt
from edward.importers.records import Fields, event_from, noting_unread_time, written_time
from edward.importers.times import Clock

NAME = "jsonl"

_LIST = re.compile(r"((?:\w+\.){0,2}item)\.[^.]+")


def recognises(document: Document, options: Options) -> bool:
    return _path(document, Fields(options)) is not None


def read(document: Document, options: Options) -> Iterator[Item]:
    fields, clock = Fields(options), Clock(options)
    path = _path(document, fields) or ""
    clock.settle(_times(document, path, fields))

    def event(record: Any) -> Event | Reason:
        if not isinstance(record, dict):
            raise BadInput("The record is not a JSON object.")
        return event_from(fields.pick(record), document, clock, NAME)

    read = (
        (record, item)
        for place, record in _records(document, path)
        for item in ([record] if isinstance(record, Problem) else attempt(place, event, record))
    )
    yield from noting_unread_time(read, document)


def _path(document: Document, fields: Fields) -> str | None:
    """Where the records are: at the top, or in the nearest list whose objects have text."""
    keys = {"": [path for path in document.shape if "." not in path and f"{path}.item" not in document.shape]}
    for path in sorted(document.shape, key=lambda path: (path.count("."), path)):
        if found := _LIST.fullmatch(path):
            keys.setdefault(found[1], []).append(path.rpartition(".")[2])
    holders = [path for path, names in keys.items() if "text" in fields.among(names)]
    if "" in holders and ("text" in document.shape or _one_a_line(document)):
        return ""
    # An export's own `description` or `note` is not its content.
    return next(filter(None, holders), "" if holders or "content" in document.shape else None)


def _one_a_line(document: Document) -> bool:
    return (
        len(re.findall(r"^\s*\{.*\}\s*$", document.head, re.MULTILINE)) > 1 and "item" not in document.shape
    )


def _records(document: Document, path: str) -> Iterator[tuple[str, Any]]:
    if not path and not re.match(r"\s*\{\s*\n", document.head):
        return document.json_records()
    return (
        (document.place("record", number), record)
        for number, record in enumerate(document.json_items(path), 1)
    )


def _times(document: Document, path: str, fields: Fields) -> Iterator[object]:
    with suppress(BadInput):  # Damage is reported when the reading gets there.
        for _, record in _records(document, path):
            if isinstance(record, dict):
                yield written_time(fields.pick(record))
