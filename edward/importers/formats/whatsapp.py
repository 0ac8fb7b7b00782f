"""A WhatsApp chat, as Android or iOS writes it in any language."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import islice
from typing import NamedTuple

from edward.errors import BadInput
from edward.importers.document import Document
from edward.importers.entries import Event, Item, Options, Problem, attempt
from edward.importers.formats.whatsapp_notices import MARKS, said_in, unmarked
from edward.importers.times import Clock, stamp_in

NAME = "whatsapp"

_FIRST_YEAR = 2009
_STYLES = (
    re.compile(rf"[{MARKS} ]*\[([^\]]{{8,50}})\]:?\s(.*)"),
    re.compile(r"(.{8,50}?)\s[-–]\s(.*)"),
    re.compile(r"(.{8,50}?):\s(.*)"),
)
_SENDER = re.compile(r"(.{1,80}?)\s?:(?:\s(.*)|$)")
_CHAT_NAME = re.compile(r"(\.zip|\.txt)$| ?\(\d+\)", re.IGNORECASE)


class _Header(NamedTuple):
    stamp: str
    sender: str | None
    text: str


class _ChatClock(Clock):
    def year(self, written: str) -> int:
        year = super().year(written)
        # A Thai phone writes 2565 as 65.
        return year + 57 if len(written) == 2 and 1952 <= year < 2000 else year


def recognises(document: Document, options: Options) -> bool:
    return _style(document) is not None


def read(document: Document, options: Options) -> Iterator[Item]:
    style, clock = _style(document) or _STYLES[0], _ChatClock(options)

    def stamps() -> Iterator[str]:
        return (header.stamp for _, line in document.lines() if (header := _header(line, style)))

    if _year_first(islice(stamps(), 2000)):
        clock.order = "ymd"
    else:
        clock.settle(stamps())
    name = document.name.parent.name if document.name.stem.startswith("_chat") else document.name.name
    episode = _CHAT_NAME.sub("", name or (document.path.parent.name if document.path else NAME))
    for number, header, more in _messages(document, style):
        place = document.place("line", number)
        if not header:
            yield Problem(place, "This text comes before the first message, so it has no sender or time.")
        elif header.sender:
            yield from attempt(place, _event, header, more, episode, document, clock)


def _style(document: Document) -> re.Pattern[str] | None:
    """One file has one style of header. A line in another was pasted into a message."""
    lines = document.head.split("\n")[:500]
    opening = [line for line in lines if line.strip()][:5]
    style = next((style for line in opening for style in _STYLES if _header(line, style)), None)
    if not style:
        return None
    headers = {index: header for index, line in enumerate(lines) if (header := _header(line, style))}
    senders = [header.sender for header in headers.values() if header.sender]
    if re.search(f"[{MARKS}]", document.head) or "whatsapp" in f"{document.name.name} {opening[0]}".lower():
        return style if senders or style is _STYLES[1] else None
    # A journal's entries can begin "Note: " too, but stand apart and seldom begin alike.
    apart = len(headers) > 1 and all(not lines[index - 1].strip() for index in headers if index)
    journal = apart and len(set(senders)) == len(senders)
    enough = (
        2 * len(senders) >= len(headers) if style is _STYLES[1] else 10 * len(senders) >= 8 * len(headers)
    )
    return style if enough and not journal else None


def _header(line: str, style: re.Pattern[str]) -> _Header | None:
    found = style.match(line)
    stamp = found and stamp_in(found[1])
    if not found or not stamp or not stamp["hour"]:
        return None
    sent = _SENDER.match(found[2])
    # An open quote means that the colon lies within a notice, such as a group's new name.
    if not sent or sent[1].count('"') % 2 or sum(map(sent[1].count, "“”„«»")) % 2:
        return _Header(found[1], None, found[2])
    return _Header(found[1], " ".join(unmarked(sent[1]).split()).removeprefix("~ "), sent[2] or "")


def _year_first(stamps: Iterable[str]) -> bool:
    """Whether 23/01/31 is in 2023: only the first figure is always a year that a chat could have."""
    ends = [stamp.group("a", "c") for stamp in map(stamp_in, stamps) if stamp]
    if not all(len(first) == 2 and first.isdigit() and int(last) <= 31 for first, last in ends):
        return False
    years = range(_FIRST_YEAR % 100, date.today().year % 100 + 1)
    return all(int(first) in years for first, _ in ends) and not all(int(last) in years for _, last in ends)


def _messages(document: Document, style: re.Pattern[str]) -> Iterator[tuple[int, _Header | None, list[str]]]:
    start, current = 1, None
    more: list[str] = []
    for number, line in document.lines():
        if header := _header(line, style):
            if current or "".join(more).strip():
                yield start, current, more
            start, current, more = number, header, []
        else:
            more.append(line)
    yield start, current, more


def _event(header: _Header, more: list[str], episode: str, document: Document, clock: Clock) -> Event | None:
    text = said_in("\n".join(line.rstrip() for line in (header.text, *more)))
    if not text:
        return None
    moment = clock.parse(header.stamp)
    if moment and moment.year < _FIRST_YEAR:
        raise BadInput(
            f"{header.stamp!r} is in a calendar that Edward cannot read; export with a Gregorian one."
        )
    return {
        # The chat's name is left out: it comes from the file's, which differs between exports.
        "id": document.occurrences.next_id(NAME, header.sender, moment, text),
        "text": text,
        "speaker": header.sender,
        "at": clock.format(moment),
        "episode": episode,
        "source": NAME,
    }
