"""A WhatsApp chat, as Android or iOS writes it in any language."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import islice
from typing import NamedTuple

from edward.errors import BadInput
from edward.importers import former
from edward.importers.document import Document
from edward.importers.entries import Event, Item, Options, Problem, Reason, attempt, contact
from edward.importers.formats.whatsapp_notices import MARKS, is_encryption_notice, said_in, unmarked
from edward.importers.times import Clock, stamp_in

NAME = "whatsapp"

_FIRST_YEAR = 2009
_STYLES = (
    re.compile(rf"[{MARKS} ]*\[([^\]]{{8,50}})\]:?\s(.*)"),
    re.compile(r"(.{8,50}?)\s[-–]\s(.*)"),
    re.compile(r"(.{8,50}?):\s(.*)"),
)
_SENDER = re.compile(r"(.{1,80}?)\s?:(?:\s(.*)|$)")
_TIME = re.compile(r"\d(?:[:.]| ?h ?)\d\d")
_QUOTES = re.compile('["“”„«»]')
_MARKED = re.compile(f"[{MARKS}]")
_MAY_HAVE_BEEN_CUT = re.compile(f"[{MARKS}<(]|https:")
_CHAT_NAME = re.compile(r"(\.zip|\.txt)$| ?\(\d+\)", re.IGNORECASE)


class _Header(NamedTuple):
    stamp: str
    sender: str | None
    text: str
    line: str


@dataclass
class _Message:
    number: int
    header: _Header | None
    more: list[str] = field(default_factory=list)
    # Dated lines without a sender that came after it: notices, unless they prove to be part of its text.
    following: list["_Message"] = field(default_factory=list)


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
    episode = _CHAT_NAME.sub("", name or (document.folder.name if document.path else NAME))
    group = _group_name(document, style)
    for message in _messages(document, style, clock):
        place = document.place("line", message.number)
        if message.header:
            yield from attempt(place, _event, message, message.header, group, episode, document, clock)
        else:
            yield Problem(place, "This text comes before the first message, so it has no sender or time.")


def _group_name(document: Document, style: re.Pattern[str]) -> str | None:
    """iOS gives a group's notices the group as their sender. The first is the one about encryption."""
    headers = [header for line in document.head.split("\n")[:2000] if (header := _header(line, style))]
    if not headers or not is_encryption_notice(headers[0].text):
        return None
    name = headers[0].sender
    speaks = any(header.sender == name and not header.text.startswith(tuple(MARKS)) for header in headers)
    return name if not speaks and len({header.sender for header in headers}) > 2 else None


def _style(document: Document) -> re.Pattern[str] | None:
    """One file has one style of header. A line in another was pasted into a message."""
    lines = document.head.split("\n", 500)[:500]
    opening = [line for line in lines if line.strip()][:5]
    dated = [line for line in opening if _TIME.search(line, 0, 60)]
    style = next((style for line in dated for style in _STYLES if _header(line, style)), None)
    if not style:
        return None
    headers = {index: header for index, line in enumerate(lines) if (header := _header(line, style))}
    senders = [header.sender for header in headers.values() if header.sender]
    if _MARKED.search(document.head) or "whatsapp" in f"{document.name.name} {opening[0]}".lower():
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
    if not sent or _is_within_quotes(sent):
        return _Header(found[1], None, found[2], line)
    return _Header(found[1], " ".join(unmarked(sent[1]).split()).removeprefix("~ "), sent[2] or "", line)


def _is_within_quotes(sent: re.Match[str]) -> bool:
    """Whether the colon lies within a notice's quotation, such as a group's new name."""
    if not len(_QUOTES.findall(sent[1])) % 2:
        return False
    opened = len(sent[1].split()) > 2 and re.search(f'\\s{_QUOTES.pattern}[^"“”„«»]*$', sent[1])
    return bool(opened and len(_QUOTES.findall(sent[2] or "")) % 2)


def _year_first(stamps: Iterable[str]) -> bool:
    """Whether 23/01/31 is in 2023: only the first figure is always a year that a chat could have."""
    ends = [stamp.group("a", "c") for stamp in map(stamp_in, stamps) if stamp]
    if not all(len(first) == 2 and first.isdigit() and int(last) <= 31 for first, last in ends):
        return False
    years = range(_FIRST_YEAR % 100, date.today().year % 100 + 1)
    return all(int(first) in years for first, _ in ends) and not all(int(last) in years for _, last in ends)


def _messages(document: Document, style: re.Pattern[str], clock: Clock) -> Iterator[_Message]:
    current = _Message(1, None)
    for number, line in document.lines():
        header = _header(line, style)
        if not header:
            (current.following or [current])[-1].more.append(line)
        elif not header.sender and current.header and current.header.sender:
            current.following.append(_Message(number, header))
        else:
            yield from _with_notices(current, header, clock)
            current = _Message(number, header)
    yield from _with_notices(current, None, clock)


def _with_notices(message: _Message, after: _Header | None, clock: Clock) -> list[_Message]:
    """A notice is dated between its neighbours. A line with any other date was typed into the message."""
    if not message.header:
        return [message] if "".join(message.more).strip() else []
    typed: list[_Message] = []
    notices: list[_Message] = []
    for one in message.following:
        if one.header and not notices and not _lies_between(message.header, one.header, after, clock):
            typed.append(one)
        else:
            notices.append(one)
    message.following = typed
    return [message, *notices]


def _lies_between(before: _Header, header: _Header, after: _Header | None, clock: Clock) -> bool:
    try:
        first, day, last = (
            (clock.parse(one.stamp) or date.min).toordinal() for one in (before, header, after or header)
        )
    except BadInput:
        return True
    return min(first, last if after else first) - 1 <= day <= max(first, last) + 1


def _event(
    message: _Message, header: _Header, group: str | None, episode: str, document: Document, clock: Clock
) -> Event | Reason:
    if not header.sender or (header.sender == group and header.text.startswith(tuple(MARKS))):
        return Reason.NOTICE
    body = "\n".join(line.rstrip() for line in (header.text, *message.more))
    typed = [line for one in message.following if one.header for line in (one.header.line, *one.more)]
    text = said_in("\n".join([body, *typed]), header.sender, has_media=header.line.startswith(tuple(MARKS)))
    if isinstance(text, Reason):
        return text
    moment = clock.parse(header.stamp)
    if moment and moment.year < _FIRST_YEAR:
        raise BadInput(
            f"{header.stamp!r} is in a calendar that Edward cannot read; export with a Gregorian one."
        )
    event = {
        # The chat's name is left out: it comes from the file's, which differs between exports.
        "id": document.occurrences.next_id(NAME, header.sender, moment, text),
        "text": text,
        "speaker": contact(header.sender),
        "at": clock.format(moment),
        "episode": episode,
        "source": NAME,
    }
    if (typed or _MAY_HAVE_BEEN_CUT.search(body)) and (stored := former.whatsapp(body)) != text:
        former.was(event, document.occurrences.next_id(NAME, header.sender, moment, stored), stored)
    return event
