"""Journey's export or backup: a JSON file for each entry."""

import re
from collections.abc import Iterator

from edward.errors import BadInput
from edward.importers.document import Document
from edward.importers.entries import Event, Item, Options, Outcome, Reason, Record, attempt
from edward.importers.identity import stable_id
from edward.importers.markup import from_html
from edward.importers.records import Fields, note_former_reading, tags_in
from edward.importers.times import Clock

NAME = "journey"

_DATES = frozenset({"date_journal", "dateOfJournal", "item.date_journal", "item.dateOfJournal"})


def recognises(document: Document, options: Options) -> bool:
    if document.shape & _DATES:
        return True
    # The text can come first, and run on past the head.
    return not document.is_small and document.shape == {"text"} and '"<p' in document.head[:40]


def read(document: Document, options: Options) -> Iterator[Item]:
    clock, fields = Clock(options), Fields(options)

    def event(entry: Record) -> Outcome:
        found = _event(entry, clock)
        return note_former_reading(found, entry, fields, document, clock)

    for number, entry in enumerate(
        document.json_items("item" if document.head.lstrip()[0] == "[" else ""), 1
    ):
        yield from attempt(document.place("entry", number), event, entry)


def _event(entry: Record, clock: Clock) -> Event | Reason:
    if entry.get("encrypted"):
        raise BadInput("The entry is encrypted; export it from Journey without end-to-end encryption.")
    text, written = entry.get("text") or "", entry.get("dateOfJournal") or entry["date_journal"]
    if entry.get("type") == "html" or (not entry.get("type") and re.match(r"<(p|div|h\d)[ >]", text)):
        text = from_html(text)
    if not text.strip() and entry.get("photos"):
        return Reason.MEDIA
    return {
        "id": stable_id(NAME, entry.get("id") or written),
        "text": text.strip(),
        "at": clock.in_zone(entry.get("timezone")).local(written),
        "source": NAME,
        "metadata": {
            "tags": tags_in(entry.get("tags")),
            "place": entry.get("address"),
            "starred": entry.get("favourite") or None,
        },
        "revise": True,
    }
