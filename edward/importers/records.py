"""A row of a table or an object of JSON as an event, by the names that people give to its fields."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from edward.errors import BadInput
from edward.importers import former
from edward.importers.document import Document
from edward.importers.entries import (
    BAD_RECORD,
    UNKNOWN_TIME,
    Entry,
    Event,
    Item,
    Note,
    Options,
    Outcome,
    Reason,
    Record,
)
from edward.importers.times import SPREADSHEET_EPOCH, Clock, stamp_in
from edward.model import ASSISTANT, USER, Vad

# For each field, the likelier names come first.
FIELDS = {
    "text": "text content message body entry note notes memory messagetext entrytext journalentry "
    "journal diary comment description nachricht eintrag notiz inhalt texte texto mensaje mensagem "
    "nota testo tekst текст",
    "title": "title notetitle subject titel titre título",
    "at": "at timestamp datetime createdat creationdate fulldate date created sentat entrydate messagedate "
    "when day ts datum fecha data дата",
    "time": "time uhrzeit zeit heure hora ora tijd время",
    "speaker": "speaker role sender sendername author from who username user name absender autor auteur",
    "id": "id",
    "episode": "episode conversationid conversation sessionid session thread chat channel",
    "project": "project",
    "source": "source",
    "tags": "tags tag labels activities",
    "place": "place location ort lieu lugar",
    **{name: name for name in (*Vad._fields, "vad", "metadata", "revise")},
}
_ROLES = {"user": USER, "human": USER, "assistant": ASSISTANT}
_MACHINES = ("system", "tool", "function", "developer")
# A record with one of these is somebody's message, and must not pass for the user's.
_SENDER = re.compile(
    r"(sender|author|speaker|participant|nick|from(?=user|name|id))(user|display|full)?(name|id)?"
)
_TIME_NAME = re.compile(r"date|time(?!zone|out|s$)|stamp|created|posted|sent|epoch")
_EPOCH = re.compile(r"1\d{9}(\d{3}){0,3}(\.\d+)?")


def plain_name(name: str) -> str:
    """`Created At (UTC)` and `created_at` are one name."""
    return re.sub(r"\(.*\)|[\W_]", "", name).lower()


class Fields:
    def __init__(self, options: Options) -> None:
        self._names = {
            field: [plain_name(options.columns[field])] if field in options.columns else names.split()
            for field, names in FIELDS.items()
        }
        self._columns = options.columns
        self._last: tuple[tuple[str, ...], dict[str, list[str]]] = ((), {})

    def among(self, keys: Iterable[str]) -> dict[str, list[str]]:
        """The fields that these keys hold, each with its keys."""
        keys = tuple(keys)
        if keys != self._last[0]:
            plain = {plain_name(key): key for key in reversed(keys)}
            found = {field: [plain[n] for n in names if n in plain] for field, names in self._names.items()}
            if not found["speaker"] and (senders := [plain[n] for n in plain if _SENDER.fullmatch(n)]):
                found["sender"] = sorted(senders, key=lambda key: key.lower().endswith("id"))
            self._last = keys, {field: held for field, held in found.items() if held}
        return self._last[1]

    def pick(self, record: Record) -> Record:
        picked = {}
        for field, keys in self.among(record).items():
            picked[field] = next((record[key] for key in keys if record[key] not in (None, "")), None)
        picked["named_time"] = "at" in self._columns
        picked["with_agent"] = "role" in record
        return picked


def noting_unread_time(read: Iterable[tuple[Record, Item]], document: Document) -> Iterator[Item]:
    """The items read from some records, with one note if a line is undated though its record has a time."""
    noted = False
    for record, item in read:
        yield item
        if not noted and isinstance(item, Entry) and item.event["at"] == UNKNOWN_TIME:
            for note in _unread_time(record, document):
                noted = True
                yield note


def _unread_time(record: Record, document: Document) -> Iterator[Note]:
    """For a record that has no time: names the fields that look as if they held it."""
    nested = (
        (f"{key}.{inner}", value)
        for key, values in record.items()
        if isinstance(values, dict)
        for inner, value in values.items()
    )
    names = [name for name, value in (*record.items(), *nested) if _looks_like_time(name, value)]
    if names:
        advice = "move it to the top of each record" if "." in names[0] else f"give --column at={names[0]}"
        yield Note(
            f"{document.name}: lines were left undated, though {', '.join(names[:3])} looks like a time; "
            f"to date them, {advice} and import again."
        )


def _looks_like_time(name: str, value: object) -> bool:
    written = str(value)[:60]
    if isinstance(value, dict | list) or not re.search(r"\d", written):
        return False
    if _EPOCH.fullmatch(written):
        return not plain_name(name).endswith("id")
    return bool(
        _TIME_NAME.search(plain_name(name)) or stamp_in(written) or re.match(r"\d{4}-\d\d-\d\dT", written)
    )


def note_former_reading(
    outcome: Outcome, record: Record, fields: Fields, document: Document, clock: Clock
) -> Outcome:
    """0.1.0 read the formats that it did not know as it would any JSON or CSV."""
    if not isinstance(outcome, Reason):
        with suppress(*BAD_RECORD):
            if isinstance(stored := event_from(fields.pick(record), document, clock, ""), dict):
                former.was(outcome[0] if isinstance(outcome, list) else outcome, stored["id"], stored["text"])
    return outcome


def written_time(picked: Record) -> object:
    at, time = picked.get("at"), picked.get("time")
    if isinstance(at, str) and isinstance(time, str) and not re.search(r"\d:\d\d", at):
        if re.fullmatch(r"\d{5}", at.strip()):  # A spreadsheet's serial number.
            at = (SPREADSHEET_EPOCH + timedelta(days=int(at))).date().isoformat()
        return f"{at.strip()} {time.strip()}"
    return time if at is None else at


def event_from(picked: Record, document: Document, clock: Clock, format_name: str) -> Event | Reason:
    if "text" not in picked:
        raise BadInput("The record has no text.")
    speaker = _name(picked, "speaker") or _name(picked, "sender") or USER
    if speaker in _MACHINES and not picked.get("id"):
        return Reason.TOOL
    speaker = _ROLES.get(speaker.lower(), speaker)
    text = "\n".join(part for part in (_name(picked, "title"), _text(picked["text"])) if part)
    moment = clock.parse(written_time(picked))
    instant = moment.astimezone(UTC) if isinstance(moment, datetime) and moment.tzinfo else moment
    episode, own_id = _name(picked, "episode"), _name(picked, "id")
    metadata = picked.get("metadata") or {}
    if not isinstance(metadata, dict):
        raise BadInput("The metadata is not an object.")
    searchable = {"tags": tags_in(picked.get("tags")), "place": picked.get("place")}
    event = {
        "id": own_id or document.occurrences.next_id("record", episode, speaker, instant, text),
        "text": text,
        "speaker": speaker,
        "at": clock.format(moment),
        "episode": episode,
        "project": _name(picked, "project"),
        "source": _name(picked, "source") or format_name,
        "vad": _vad(picked.get("vad") or picked),
        "metadata": {key: value for key, value in searchable.items() if value} | metadata,
        "revise": bool(own_id) and picked.get("revise") is True,
        "with_agent": picked["with_agent"],
    }
    if picked["named_time"] or (picked.get("sender") and speaker != USER):
        # An earlier import, which did not read these fields, stored the line undated or as the user's.
        unread = (USER if picked.get("sender") else speaker, None if picked["named_time"] else instant)
        former.was(event, own_id or document.occurrences.next_id("record", episode, *unread, text), text)
    return event


def tags_in(written: object) -> list[str]:
    if not written:
        return []
    tags = written if isinstance(written, list) else re.split(r"[,;|]|\s(?=[#@])", str(written or ""))
    return list(dict.fromkeys(name for tag in tags if tag and (name := str(tag).strip().lstrip("#@"))))


def text_of_blocks(content: Any, between: str = "\n") -> str:
    """What was said in a model's message, which is a string or a list of typed blocks."""
    if isinstance(content, str):
        return content
    said = (block if isinstance(block, str) else block["text"] for block in content if _is_speech(block))
    return between.join(text for text in said if text.strip())


def _is_speech(block: Any) -> bool:
    return isinstance(block, str) or block.get("type") == "text"


def _text(value: object) -> str:
    if isinstance(value, dict | bool):
        raise BadInput("The text is not a string.")
    return text_of_blocks(value) if isinstance(value, list) else "" if value is None else str(value)


def _name(picked: Record, field: str) -> str | None:
    value = picked.get(field)
    if isinstance(value, dict):
        value = value.get("name") or value.get("role") or value
    if isinstance(value, dict | list):
        raise BadInput(f"The {field} is not a string.")
    return None if value is None else str(value).strip()


def _vad(values: Mapping[str, Any]) -> dict[str, float] | None:
    written = {name: values[name] for name in Vad._fields if values.get(name) is not None}
    try:
        vad = {name: float(str(value).replace(",", ".")) for name, value in written.items()}
        if all(0 <= value <= 1 for value in vad.values()):
            return vad or None
    except ValueError:
        pass
    raise BadInput("Valence, arousal and dominance must each be a number from 0 to 1.")
