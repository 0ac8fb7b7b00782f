"""Reads the answer out of a streamed chat completion."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import orjson

from edward.errors import Unavailable

# A model that loops would otherwise write, or reason, until the client gives up.
LONGEST_REPLY = 32_000
MOST_EVENTS = 50_000
_UNFINISHED = {
    "length": "The language model's reply was cut off at its length limit.",
    "content_filter": "The language model's server withheld the reply by its content filter.",
    "error": "The language model's server sent an error in place of a reply.",
}
_OPENINGS = ("<think>", "<thinking>")
_END_OF_REASONING = re.compile(r"</think(?:ing)?>")
# Some models are handed the opening tag in their prompt, and write only the closing one.
UNOPENED_END = "\n</think>"


def content(events: Iterable[str]) -> Iterator[str]:
    """The text of the events. It raises after the last piece if the reply is not whole."""
    finished = False
    for count, data in enumerate(events):
        if data == "[DONE]":
            return
        if count > MOST_EVENTS:
            raise Unavailable("The language model went on without coming to an end.")
        try:
            for choice in orjson.loads(data)["choices"]:
                if (reason := choice.get("finish_reason")) in _UNFINISHED:
                    raise Unavailable(_UNFINISHED[reason])
                finished = finished or bool(reason)
                yield from filter(None, _texts((choice.get("delta") or {}).get("content")))
        except (ValueError, LookupError, TypeError, AttributeError):
            raise Unavailable(_UNFINISHED["error"]) from None
    if not finished:
        raise Unavailable("The language model's reply was cut off.")


def answer(pieces: Iterator[str]) -> Iterator[str]:
    """What follows the reasoning that a reply may open with, from its first visible character."""
    held = ""
    for piece in pieces:
        held = (held + piece).lstrip()
        if held.startswith(_OPENINGS):
            if not (end := _END_OF_REASONING.search(held, max(len(held) - len(piece) - 12, 0))):
                continue
            held = held[end.end() :].lstrip()
        if not any(opening.startswith(held) for opening in _OPENINGS):
            break
    if not held or held.startswith(_OPENINGS):
        raise Unavailable(f"The language model wrote nothing{' but its reasoning' if held else ''}.")
    length = 0
    for piece in chain([held], pieces):
        if (length := length + len(piece)) > LONGEST_REPLY:
            raise Unavailable(f"The language model wrote more than {LONGEST_REPLY:,} characters.")
        yield piece


def _texts(written: Any) -> list[str]:
    if isinstance(written, list):
        return [str(part["text"]) for part in written if part.get("type") == "text"]
    return [str(written or "")]
