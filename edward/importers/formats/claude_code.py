"""A Claude Code transcript."""

from collections.abc import Iterator

from edward.importers.document import Document
from edward.importers.entries import Event, Item, Options, Record
from edward.importers.records import text_of_blocks
from edward.importers.times import Clock
from edward.importers.turns import SOURCE, turn_event, turn_id
from edward.model import ASSISTANT, USER

NAME = SOURCE

_NOT_SAID = ("isMeta", "isSidechain", "isCompactSummary", "isApiErrorMessage")


def recognises(document: Document, options: Options) -> bool:
    shape = document.shape
    return (
        bool(shape & {"parentUuid", "leafUuid", "isSnapshotUpdate"})
        or {"sessionId", "type", "message.role"} <= shape
        or {"sessionId", "type", "operation"} <= shape
    )


def read(document: Document, options: Options) -> Iterator[Item]:
    clock = Clock(options)
    return document.json_lines(lambda record: _event(record, document, clock), growing=True)


def _event(record: Record, document: Document, clock: Clock) -> Event | None:
    said = _said(record)
    if not said or (record.get("uuid") and document.occurrences.count(record["uuid"])):
        return None
    speaker, content = said
    # A fork copies its parent's turns, which keep the ids that they had there.
    origin = record.get("forkedFrom")
    session = (origin if isinstance(origin, dict) else record)["sessionId"]
    event = turn_event(session, record.get("cwd"), speaker, text_of_blocks(content))
    if not event:
        return None
    occurrence = document.occurrences.count(event["id"])
    return event | {
        "id": turn_id(session, speaker, event["text"], occurrence),
        "at": clock.local(record.get("timestamp")),
    }


def _said(record: Record) -> tuple[str, object] | None:
    if any(record.get(flag) for flag in _NOT_SAID):
        return None
    if record.get("type") in (USER, ASSISTANT):
        message = record["message"]
        return None if message.get("model") == "<synthetic>" else (record["type"], message["content"])
    attachment = record.get("attachment") or {}
    if attachment.get("type") == "queued_command" and attachment.get("commandMode", "prompt") == "prompt":
        return USER, attachment["prompt"]
    return None
