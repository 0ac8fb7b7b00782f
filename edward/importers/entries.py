"""What reading a file yields. Every record becomes an entry to store, a problem, or a named omission."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import tzinfo
from enum import StrEnum
from typing import Any, NamedTuple

from edward import limits
from edward.errors import BadInput
from edward.model import ASSISTANT, USER

Event = dict[str, Any]
Record = dict[str, Any]

UNKNOWN_TIME = "unknown"
# What reading a record of the wrong shape can raise.
BAD_RECORD = (BadInput, LookupError, TypeError, AttributeError, ValueError, OverflowError, RecursionError)

_PACK = json.JSONEncoder(default=float, ensure_ascii=False, allow_nan=False).encode


@dataclass(frozen=True)
class Options:
    """What the user says about things that a file leaves open."""

    timezone: tzinfo
    day_first: bool | None = None
    me: tuple[str, ...] = ()
    columns: Mapping[str, str] = field(default_factory=dict)  # an event's field, and its name in the file


class Reason(StrEnum):
    """Why a sound record, or a whole file or folder, is not stored."""

    EMPTY = "no text"
    NOTICE = "app notice"
    MEDIA = "media without a caption"
    TOOL = "tool traffic or system text"
    BRANCH = "abandoned branch"
    REPEAT = "repeated record"
    UNFINISHED = "record still being written"
    OTHER_USER = "another user's memory"
    TITLE = "title of a diary"
    ATTACHMENT = "attached file"
    PROJECT = "project document"
    ACCOUNT = "account or app data"
    OLD_COPY = "old copy"
    HIDDEN = "hidden file"
    UNKNOWN_FORMAT = "file in another format"


class Entry(NamedTuple):
    place: str
    event: Event


class LeftOut(NamedTuple):
    place: str
    reason: Reason


class Problem(NamedTuple):
    """Something that could not be read, and so was not stored."""

    place: str
    reason: str


class Note(NamedTuple):
    text: str


Item = Entry | LeftOut | Problem | Note
Outcome = Event | list[Event] | Reason


def attempt(place: str, read: Callable[..., Outcome], *record: Any) -> Iterator[Item]:
    """Reads one record, so that a bad one costs only itself. It always yields something."""
    try:
        outcome = read(*record)
        if isinstance(outcome, dict):
            yield Entry(place, _checked(outcome)) if outcome["text"].strip() else LeftOut(place, Reason.EMPTY)
        elif isinstance(outcome, list):
            said = [Entry(place, _checked(event)) for event in outcome if event["text"].strip()]
            yield from said if said else [LeftOut(place, Reason.EMPTY)]
        else:
            yield LeftOut(place, outcome)
    except BAD_RECORD as error:
        yield Problem(place, reason_for(error))


def reason_for(error: Exception) -> str:
    if isinstance(error, BadInput):
        return str(error)
    if isinstance(error, KeyError):
        return f"The record has no {error}."
    if isinstance(error, UnicodeError):
        return "The record holds bytes that are not text in the file's encoding."
    return "The record does not have the shape that its format gives it."


def contact(*names: object, me: tuple[str, ...] = ()) -> str:
    """The speaker for a chat member with these names: the one that the user gave as theirs, or the first."""
    known = [str(name) for name in names if name] or ["someone"]
    own = {name.casefold() for name in me}
    name = next((name for name in known if name.casefold() in own), known[0]) if own else known[0]
    # These two speakers have a meaning in Edward, which nobody should gain by their choice of name.
    return f"{name} (contact)" if name.lower() in (USER, ASSISTANT) and name.lower() not in own else name


def _checked(event: Event) -> Event:
    if not all(event.values()):
        event = {key: value for key, value in event.items() if value}
    if "metadata" in event and (
        metadata := {k: v for k, v in event.pop("metadata").items() if v not in (None, "", [])}
    ):
        packed = _PACK(metadata)
        if len(packed.encode()) > limits.METADATA_BYTES:
            raise BadInput(f"The metadata is over the limit of {limits.METADATA_BYTES:,} bytes.")
        event["metadata"] = json.loads(packed)
    if len(event["text"]) > limits.LINE_CHARS:
        raise BadInput(f"The text is over the limit of {limits.LINE_CHARS:,} characters.")
    event["text"].encode()
    for name in ("id", "speaker", "episode", "project"):
        if name in event and len(event[name].encode().decode()) > limits.NAME_CHARS:
            raise BadInput(f"The {name} is over the limit of {limits.NAME_CHARS} characters.")
    return event
