"""A Day One journal."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from edward.errors import BadInput
from edward.importers.document import Document
from edward.importers.entries import Event, Item, Options, Record, attempt
from edward.importers.identity import stable_id
from edward.importers.records import tags_in
from edward.importers.times import Clock, zone_named

NAME = "dayone"

_MEDIA = re.compile(r"!\[[^\]\n]*\]\(dayone-moment:[^)\n]*\)\n*")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_PLACE = ("userLabel", "placeName", "localityName", "administrativeArea", "country")


def recognises(document: Document, options: Options) -> bool:
    return "entries.item.creationDate" in document.shape or {"entries", "metadata.version"} <= document.shape


def read(document: Document, options: Options) -> Iterator[Item]:
    for number, entry in enumerate(document.json_items("entries.item"), 1):
        yield from attempt(document.place("entry", number), _event, entry, options)


def _event(entry: Record, options: Options) -> Event:
    if zone := entry.get("timeZone"):
        with suppress(BadInput):  # The instant is right in any zone.
            options = replace(options, timezone=zone_named(re.sub(r"^GMT(?=[+-]\d{4})", "", zone)))
    location = entry.get("location") or {}
    return {
        "id": stable_id(NAME, entry["uuid"]),
        "text": _ESCAPE.sub(r"\1", _MEDIA.sub("", entry.get("text") or "")).strip(),
        "at": Clock(options).local(entry["creationDate"]),
        "source": NAME,
        "metadata": {
            "tags": tags_in(entry.get("tags")),
            "place": ", ".join(dict.fromkeys(filter(None, map(location.get, _PLACE)))),
            "starred": entry.get("starred") or None,
        },
        "revise": True,
    }
