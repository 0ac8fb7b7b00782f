"""Finds the stored line of an imported record whose id has changed with a note's path or a contact's name."""

from collections import defaultdict
from collections.abc import Sequence

from edward.engine.engine import Engine
from edward.engine.view import View
from edward.importers.identity import CHAT_WITHOUT_IDS, RENAMABLE, content_key, digest
from edward.model import Line
from edward.requests.transfer import ImportedEvent
from edward.store.imports import from_pairs

# Two people can say the same in the same minute, so it takes this many messages to know a chat again.
LEAST_SHARED = 3


def match_renamed(
    engine: Engine, mind: str, events: Sequence[ImportedEvent], import_id: str
) -> list[ImportedEvent]:
    """The events less those that were forgotten under another id. One that is a stored line names it."""
    now = engine.now()
    records = {place: event.line(now) for place, event in enumerate(events) if event.source in RENAMABLE}
    with engine.read(mind) as view:
        new = {place: content_key(line) for place, line in records.items() if not view.line(line.id)}
        if not new:
            return list(events)
        stored = _stored_alike(view, list(records.values()), import_id)
        forgotten = {place for place, key in new.items() if key and view.was_forgotten(key)}
    # A line that this import has already met under its own id was copied, and not moved.
    runs = view.store.imports.all() if stored else []
    met = {seq for run in runs if run.id == import_id for seq in from_pairs(run.found, view.head.seq)}
    chats = _same_chats(list(records.values()), stored)
    taken, matched = {event.id for event in events}, []
    for place, event in enumerate(events):
        for old in stored.get(new[place], ()) if place in new else ():
            is_free = old.id not in taken and old.first_seq not in met
            if is_free and (old.source != CHAT_WITHOUT_IDS or old.episode in chats):
                taken.add(old.id)
                matched.append(event.model_copy(update={"was": event.was | {old.id: digest(old.text)}}))
                break
        else:
            if place not in forgotten:
                matched.append(event)
    return matched


def _stored_alike(view: View, records: Sequence[Line], import_id: str) -> dict[str | None, list[Line]]:
    """The lines of other imports that have the text of some record, by their content."""
    texts, alike = {line.text for line in records}, defaultdict[str | None, list[Line]](list)
    for line in view.timeline.lines.values():
        if line.text in texts and line.import_id not in (None, import_id):
            alike[content_key(line)].append(line)
    return alike


def _same_chats(records: Sequence[Line], stored: dict[str | None, list[Line]]) -> set[str | None]:
    """The stored chats that hold most of the records, up to the last that they hold."""
    places = defaultdict[str | None, set[int]](set)
    for place, record in enumerate(records):
        for line in stored.get(content_key(record), ()):
            places[line.episode].add(place)
    return {chat for chat, held in places.items() if len(held) >= LEAST_SHARED and 2 * len(held) > max(held)}
