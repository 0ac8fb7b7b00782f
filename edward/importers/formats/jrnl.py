"""A jrnl journal: each entry begins with its time."""

import re
from collections.abc import Iterator
from datetime import datetime

from edward.importers.document import Document
from edward.importers.entries import Event, Item, Options, attempt
from edward.importers.records import tags_in
from edward.importers.times import Clock, in_words, stamp_in

NAME = "jrnl"

_BRACKETED = re.compile(r"\[([^\]]{6,50})\](?:\s+|$)(.*)")
_BARE = re.compile(r"(\d[\d./-]{5,9}\s\d\d?:\d\d(?::\d\d)?(?:\s?[AaPp][Mm]\b)?)(?:\s+|$)(.*)")
TAG = re.compile(r"(?<!\S)[@#][^\W\d][\w/-]*")


def recognises(document: Document, options: Options) -> bool:
    opening = document.head.lstrip().split("\n")[0]
    return any(_header(opening, style) for style in (_BRACKETED, _BARE))


def read(document: Document, options: Options) -> Iterator[Item]:
    style = _BRACKETED if document.head.lstrip().startswith("[") else _BARE
    clock = Clock(options)
    clock.settle(found[1] for _, line in document.lines() if (found := style.match(line)))
    start, stamp = 0, ""
    lines: list[str] = []
    for number, line in document.lines():
        if header := _header(line if stamp else line.lstrip(), style):
            if stamp:
                yield from attempt(document.place("line", start), _event, stamp, lines, document, clock)
            start, stamp, lines = number, header[1], [header[2]]
        else:
            lines.append(line)
    yield from attempt(document.place("line", start), _event, stamp, lines, document, clock)


def _header(line: str, style: re.Pattern[str]) -> re.Match[str] | None:
    found = style.match(line)
    if not found:
        return None
    stamp = stamp_in(found[1])
    # A version such as [1.2.10] has the form of a date.
    if stamp and (stamp["hour"] or 4 in (len(stamp["a"]), len(stamp["c"]))):
        return found
    return found if not stamp and isinstance(in_words(found[1]), datetime) else None


def _event(stamp: str, lines: list[str], document: Document, clock: Clock) -> Event:
    title = lines[0].rstrip()
    starred = title.endswith(" *")
    text = "\n".join([title.removesuffix(" *"), *(line.rstrip() for line in lines[1:])]).strip()
    moment = clock.parse(stamp)
    return {
        "id": document.occurrences.next_id(NAME, moment, text),
        "text": text,
        "at": clock.format(moment),
        "source": NAME,
        "metadata": {"tags": tags_in(TAG.findall(text)), "starred": starred or None},
    }
