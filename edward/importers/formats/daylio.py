"""Daylio's CSV: a mood, activities and perhaps a note for each entry."""

import re
from collections.abc import Iterator
from dataclasses import replace

from edward.importers.document import Document
from edward.importers.entries import Item, Note, Options, Outcome, Record
from edward.importers.formats import table
from edward.importers.markup import from_html
from edward.importers.records import Fields, note_former_reading, plain_name, written_time
from edward.importers.times import Clock

NAME = "daylio"

# The five moods that Daylio begins with. The export does not say where a renamed or added one belongs.
_VALENCE = {
    mood: valence
    for valence, moods in {
        0.9: "rad super increíble radiante fantastico",
        0.7: "good gut bien bem bene goed",
        0.5: "meh ok okay mouais",
        0.3: "bad schlecht mal mauvais male slecht",
        0.1: "awful mies horrible horrível terribile",
    }.items()
    for mood in moods.split()
}
_RICH_TEXT = re.compile(r"<br ?/?>|</(?:b|i|u|p|li|span|font|strike|div)>|&(?:nbsp|amp|lt|gt);")


def recognises(document: Document, options: Options) -> bool:
    if document.suffix in (".md", ".json") or "activities" not in document.head[:2000].lower():
        return False
    header = _header(document, options)
    return bool(header and {"fulldate", "mood", "activities"} <= set(map(plain_name, header.names)))


def _header(document: Document, options: Options) -> table.Header | None:
    """A table needs a column of text, and here the mood will do."""
    return table.header_of(document, Fields(replace(options, columns={"text": "mood"})))


def read(document: Document, options: Options) -> Iterator[Item]:
    fields, clock = Fields(options), Clock(options)
    unknown: dict[str, None] = {}

    def event(row: Record) -> Outcome:
        cells = {plain_name(name): cell for name, cell in row.items()}
        mood = cells["mood"]
        activities = [name for part in cells["activities"].split("|") if (name := part.strip())]
        valence = _VALENCE.get(mood.lower())
        if mood and valence is None:
            unknown[mood] = None
        moment = clock.parse(written_time(fields.pick(row)))
        note = cells.get("note", "")
        parts = (cells.get("notetitle"), from_html(note) if _RICH_TEXT.search(note) else note)
        summary = (mood and f"Mood: {mood}.", f"Activities: {', '.join(activities)}." if activities else "")
        text = "\n".join(filter(None, parts)) or " ".join(filter(None, summary))
        found = {
            "id": document.occurrences.next_id(NAME, moment),
            "text": text,
            "at": clock.format(moment),
            "source": NAME,
            "vad": valence and {"valence": valence},
            "metadata": {"mood": mood, "tags": activities},
            "revise": True,
        }
        return note_former_reading(found, row, fields, document, clock)

    if header := _header(document, options):
        yield from (item for _, item in table.read_rows(document, header, fields, clock, event))
    if unknown:
        yield Note(
            f"{document.name}: the export does not say how good your own moods are "
            f"({', '.join(list(unknown)[:10])}), so those lines are appraised by their words."
        )
