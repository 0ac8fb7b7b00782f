"""A Day One journal."""

import re
from collections.abc import Iterator

from edward.importers.document import Document
from edward.importers.entries import Event, Item, Options, Reason, Record, attempt
from edward.importers.identity import stable_id
from edward.importers.records import tags_in
from edward.importers.times import Clock

NAME = "dayone"

_MEDIA = re.compile(r"!\[[^\]\n]*\]\(dayone-moment:[^)\n]*\)\n*")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_PLACE = ("userLabel", "placeName", "localityName", "administrativeArea", "country")


def recognises(document: Document, options: Options) -> bool:
    return "entries.item.creationDate" in document.shape or {"entries", "metadata.version"} <= document.shape


def read(document: Document, options: Options) -> Iterator[Item]:
    clock = Clock(options)
    for number, entry in enumerate(document.json_items("entries.item"), 1):
        yield from attempt(document.place("entry", number), _event, entry, clock)


def _event(entry: Record, clock: Clock) -> Event | Reason:
    text = _ESCAPE.sub(r"\1", _MEDIA.sub("", entry.get("text") or "")).strip()
    if not text and (entry.get("photos") or _MEDIA.search(entry.get("text") or "")):
        return Reason.MEDIA
    location = entry.get("location") or {}
    return {
        "id": stable_id(NAME, entry["uuid"]),
        "text": text,
        "at": clock.in_zone(entry.get("timeZone")).local(entry["creationDate"]),
        "source": NAME,
        "metadata": {
            "tags": tags_in(entry.get("tags")),
            "place": ", ".join(dict.fromkeys(filter(None, map(location.get, _PLACE)))),
            "starred": entry.get("starred") or None,
        },
        "revise": True,
    }
