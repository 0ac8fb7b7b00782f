"""A jrnl journal: each entry begins with its time."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from edward.errors import BadInput
from edward.importers import former
from edward.importers.diaries import DatedLine, entry_starts
from edward.importers.document import Document
from edward.importers.entries import Event, Item, Options, attempt
from edward.importers.records import tags_in
from edward.importers.times import Clock, in_words, stamp_in

NAME = "jrnl"

_BRACKETED = re.compile(r"\[([^\]]{6,50})\](?:\s+|$)(.*)")
_BARE = re.compile(r"(\d[\d./-]{5,9}\s\d\d?:\d\d(?::\d\d)?(?:\s?[AaPp][Mm]\b)?)(?:\s+|$)(.*)")
TAG = re.compile(r"(?<!\S)[@#][^\W\d][\w/-]*")


def recognises(document: Document, options: Options) -> bool:
    opening = document.head.lstrip().partition("\n")[0]
    return any(_header(opening, style) for style in (_BRACKETED, _BARE))


def read(document: Document, options: Options) -> Iterator[Item]:
    style = _BRACKETED if document.head.lstrip().startswith("[") else _BARE
    clock = Clock(options)
    dated = list(_dated_lines(document, style))
    clock.settle(line.written for line in dated)
    starts = {line.number for line in entry_starts(dated, clock)}
    headers = {line.number: line.written for line in dated}
    # An entry's own lines, and those from each date within it.
    parts: list[tuple[str, list[str]]] = []
    start = 0
    for number, line in document.lines():
        if number in starts:
            if parts:
                yield from attempt(document.place("line", start), _event, parts, style, document, clock)
            start, parts = number, []
        if number in headers:
            parts.append((headers[number], []))
        if parts:
            parts[-1][1].append(line)
    if parts:
        yield from attempt(document.place("line", start), _event, parts, style, document, clock)


def _dated_lines(document: Document, style: re.Pattern[str]) -> Iterator[DatedLine]:
    begun, opens = False, True
    for number, line in document.lines():
        if header := _header(line if begun else line.lstrip(), style):
            timed = bool(re.search(r"\d[:h]\d\d|\s\d\d?\.\d\d(?![.\d])", header[1]))
            yield DatedLine(number, header[1], "", "time" if timed else "day", opens, timed and opens)
            begun = True
        opens = not line.strip()


def _header(line: str, style: re.Pattern[str]) -> re.Match[str] | None:
    found = style.match(line)
    if not found:
        return None
    stamp = stamp_in(found[1])
    # A version such as [1.2.10] has the form of a date.
    if stamp and (stamp["hour"] or 4 in (len(stamp["a"]), len(stamp["c"]))):
        return found
    return found if not stamp and isinstance(in_words(found[1]), datetime) else None


def _event(
    parts: list[tuple[str, list[str]]], style: re.Pattern[str], document: Document, clock: Clock
) -> Event:
    text, starred = _text([line for _, lines in parts for line in lines], style)
    moment = clock.parse(parts[0][0])
    event = {
        "id": document.occurrences.next_id(NAME, moment, text),
        "text": text,
        "at": clock.format(moment),
        "source": NAME,
        "metadata": {"tags": tags_in(TAG.findall(text)), "starred": starred or None},
    }
    for stamp, lines in parts if len(parts) > 1 else ():
        with suppress(BadInput):
            piece = _text(lines, style)[0]
            former.was(event, document.occurrences.next_id(NAME, clock.parse(stamp), piece), piece)
    return event


def _text(lines: list[str], style: re.Pattern[str]) -> tuple[str, bool]:
    """An entry's text, and whether it has a star."""
    title = style.sub(r"\2", lines[0].lstrip(), count=1).rstrip()
    text = "\n".join([title.removesuffix(" *"), *(line.rstrip() for line in lines[1:])]).strip()
    return text, title.endswith(" *")
