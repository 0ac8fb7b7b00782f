"""Plain text, split at paragraphs. A dated heading dates what follows it."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from itertools import chain

from edward import limits
from edward.importers.document import Document
from edward.importers.entries import Event, Item, Options, attempt
from edward.importers.identity import stable_id
from edward.importers.times import Clock, in_words, stamp_in

NAME = "text"

Lines = Callable[[], Iterable[tuple[int, str]]]

_NOT_PROSE = re.compile(
    r"""\s*(<(!doctype|html|\?xml)|\{\s*["}]|\[\s*[{\["\]]|\[[\d\s,.]*\]\s*\Z|gAAAAA[\w=-]+\s*\Z)""",
    re.IGNORECASE,
)
_DECORATION = " \t#*_=~-–—[]().:,"
_RULE = re.compile(r"\s*([-=*_~]\s*){3,}")
_LEAD_IN = re.compile(r"(.{6,45}?\d{2})\**(?:[:.]\**| [-–—]|—|--)\s+(\S.*)")
_WEEKDAY = re.compile(
    r"^[^\W\d]{2,12}[.,:]? (?=\d+[./-]\d+[./-]\d)|(?<=\d),? \(?[^\W\d]{3,12}\)?$|\s*\([^()]*\)?$"
)
_OLD_STYLE_YEAR = re.compile(r"\b(1[5-7]\d\d)[/-](?:\d\d){1,2}\b(?![/-])")
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
_IN_NAME = re.compile(r"(?<!\d)([12]\d{3})([-_./]?)([01]\d)\2([0-3]\d)(?:\d{4}|\d{6})?(?!\d)")


def recognises(document: Document, options: Options) -> bool:
    other_format = document.suffix in (".json", ".jsonl", ".ndjson", ".html", ".htm", ".xml")
    return not other_format and not _NOT_PROSE.match(document.head)


def read(document: Document, options: Options) -> Iterator[Item]:
    return paragraphs(document.lines, document, Clock(options), NAME)


def paragraphs(lines: Lines, document: Document, clock: Clock, source: str) -> Iterator[Item]:
    named = date_in_name(document)
    clock.settle(chain([named], (_in_figures(part) for _, line in lines() for part, _ in _candidates(line))))
    # Undated text has only its file to hold it together.
    episode = stable_id("file", document.path or document.name)

    def event(written: str | None, text: str) -> Event:
        moment = clock.parse(written)
        return {
            "id": document.occurrences.next_id(NAME, moment, *text.split()),
            "text": text,
            "at": clock.format(moment),
            "episode": None if moment else episode,
            "source": source,
        }

    for number, written, text in _split(lines(), named):
        yield from attempt(document.place("line", number), event, written, text)


def dated_headings(lines: Iterable[str]) -> Iterator[str]:
    latest = None
    for line in lines:
        if heading := _heading(line, latest):
            latest = heading[0]
            yield latest


def date_in_name(document: Document) -> str | None:
    for name in (document.name.stem, "/".join(document.name.with_suffix("").parts[-3:])):
        if found := _IN_NAME.search(name):
            try:
                return date(int(found[1]), int(found[3]), int(found[4])).isoformat()
            except ValueError:
                continue
    return next(dated_headings([document.name.stem.replace("_", " ")]), None)


def _split(lines: Iterable[tuple[int, str]], written: str | None) -> Iterator[tuple[int, str | None, str]]:
    start, size = 0, 0
    held: list[str] = []
    for number, line in lines:
        heading = _heading(line, written, opens=not held)
        blank = not line.strip() or _RULE.fullmatch(line)
        if held and (heading or blank or size + len(line) >= limits.LINE_CHARS):
            yield start, written, "\n".join(held).strip()
            held, size = [], 0
        if heading:
            written, line = heading
        if line.strip() and not blank:
            start = start if held else number
            held.append(line.rstrip())
            size += len(line) + 1
    if held:
        yield start, written, "\n".join(held).strip()


def _candidates(line: str) -> Iterator[tuple[str, str]]:
    """The parts of a line that could be a date, each with the text after it."""
    line = line.strip()
    if len(line) <= 60 and any(map(str.isdigit, line)):
        yield line.strip(_DECORATION), ""
    if lead := _LEAD_IN.match(line):
        yield lead[1].strip(_DECORATION), lead[2]


def _in_figures(written: str) -> str | None:
    for candidate in (written, _WEEKDAY.sub("", written)):
        stamp = stamp_in(candidate)
        if not stamp:
            continue
        first, second, last = stamp.group("a", "b", "c")
        # Versions, scores and telephone numbers have the form of dates too.
        if len(first) == 4 and first.isdigit() and int(second) <= 12 and int(last) <= 31:
            return candidate
        if (
            first.isdigit()
            and len(last) in (2, 4)
            and 0 < min(int(first), int(second)) <= 12
            and max(int(first), int(second)) <= 31
        ):
            return candidate
    return None


def _heading(line: str, latest: str | None, *, opens: bool = True) -> tuple[str, str] | None:
    """The date that a line gives, and the text after it."""
    for written, rest in _candidates(line):
        if figures := _in_figures(written):
            return figures, rest
        # The short last line of a wrapped paragraph can be a date, but ends its sentence.
        if len(written.split()) > 8 or (not opens and not rest and line.rstrip().endswith(".")):
            continue
        written = _OLD_STYLE_YEAR.sub(lambda year: str(int(year[1]) + 1), re.sub(r"\s*\(.*", "", written))
        found = (
            in_words(written) if _YEAR.search(written) else _within_year(written, latest) if opens else None
        )
        if found:
            return found.isoformat(), rest
    return None


def _within_year(written: str, latest: str | None) -> date | None:
    """A heading without a year follows on from the one before."""
    year = _YEAR.search(latest or "")
    if not latest or not year or len(written.split()) > 4:
        return None
    found = in_words(f"{written} {year[0]}")
    if found and found.month <= 2 and latest[4:8] in ("-11-", "-12-"):
        return in_words(f"{written} {found.year + 1}")
    return found
