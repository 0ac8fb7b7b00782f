"""What reading a file yields: entries to store, problems, and notes for the user."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import tzinfo
from typing import Any, NamedTuple

from edward import limits
from edward.errors import BadInput

Event = dict[str, Any]
Record = dict[str, Any]

UNKNOWN_TIME = "unknown"


@dataclass(frozen=True)
class Options:
    """What the user says about things that a file leaves open."""

    timezone: tzinfo
    day_first: bool | None = None
    me: tuple[str, ...] = ()
    columns: Mapping[str, str] = field(default_factory=dict)  # an event's field, and its name in the file


class Entry(NamedTuple):
    place: str
    event: Event


class Problem(NamedTuple):
    """Something that could not be read, and so was not stored."""

    place: str
    reason: str


class Note(NamedTuple):
    text: str


Item = Entry | Problem | Note


def attempt(place: str, read: Callable[..., Event | None], *record: Any) -> Iterator[Item]:
    """Reads one record, so that a bad one costs only itself. `read` gives None where nothing was said."""
    try:
        event = read(*record)
        if event and event["text"].strip():
            yield Entry(place, _checked(event))
    except (
        BadInput,
        KeyError,
        TypeError,
        AttributeError,
        ValueError,
        OverflowError,
        RecursionError,
    ) as error:
        yield Problem(place, reason_for(error))


def reason_for(error: Exception) -> str:
    if isinstance(error, BadInput):
        return str(error)
    if isinstance(error, KeyError):
        return f"The record has no {error}."
    if isinstance(error, UnicodeError):
        return "The record holds bytes that are not text in the file's encoding."
    return "The record does not have the shape that its format gives it."


def _checked(event: Event) -> Event:
    metadata = {
        key: value for key, value in (event.get("metadata") or {}).items() if value not in (None, "", [])
    }
    packed = json.dumps(metadata, default=float, ensure_ascii=False, allow_nan=False).encode()
    if len(packed) > limits.METADATA_BYTES:
        raise BadInput(f"The metadata is over the limit of {limits.METADATA_BYTES:,} bytes.")
    if len(event["text"]) > limits.LINE_CHARS:
        raise BadInput(f"The text is over the limit of {limits.LINE_CHARS:,} characters.")
    event["text"].encode()
    for name in ("id", "speaker", "episode", "project"):
        if len((event.get(name) or "").encode().decode()) > limits.NAME_CHARS:
            raise BadInput(f"The {name} is over the limit of {limits.NAME_CHARS} characters.")
    return {key: value for key, value in (event | {"metadata": json.loads(packed)}).items() if value}
