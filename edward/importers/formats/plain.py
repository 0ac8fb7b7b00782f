"""Plain text, split at paragraphs. A dated heading dates what follows it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from datetime import date

from edward import limits
from edward.errors import BadInput
from edward.importers import former
from edward.importers.diaries import DatedLine, entry_starts
from edward.importers.document import Document
from edward.importers.entries import Event, Item, Options, attempt
from edward.importers.identity import Occurrences, stable_id
from edward.importers.times import Clock, in_words, is_weekday, stamp_in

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
_BRACKETED = re.compile(r"(?<=\w)\W*?\((.*)")
_FIGURE = re.compile(r"\d")
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
_IN_NAME = re.compile(r"(?<!\d)([12]\d{3})([-_./]?)([01]\d)\2([0-3]\d)(?:\d{4}|\d{6})?(?!\d)")


def recognises(document: Document, options: Options) -> bool:
    other_format = document.suffix in (".json", ".jsonl", ".ndjson", ".html", ".htm", ".xml")
    return not other_format and not _NOT_PROSE.match(document.head)


def read(document: Document, options: Options) -> Iterator[Item]:
    return paragraphs(document.lines, document, Clock(options), NAME)


def paragraphs(lines: Lines, document: Document, clock: Clock, source: str) -> Iterator[Item]:
    named = date_in_name(document)
    dated = list(dated_lines(lines(), named))
    clock.settle([named, *(line.written for line in dated)])
    starts = {line.number: line for line in entry_starts(dated, clock)}
    # Undated text has only its file to hold it together.
    episode = stable_id("file", document.path or document.name)
    # Where 0.1.0 took every date for a heading, its lines are mended by the paragraphs that hold them.
    stored = [] if len(starts) == len(dated) else former_paragraphs(lines(), dated, named, clock)

    def event(written: str | None, text: str, end: int) -> Event:
        moment = clock.parse(written)
        event = {
            "id": document.occurrences.next_id(NAME, moment, *text.split()),
            "text": text,
            "at": clock.format(moment),
            "episode": None if moment else episode,
            "source": source,
        }
        while stored and stored[-1][0] <= end:
            if (line := stored.pop())[1] != event["id"]:
                former.was(event, *line[1:])
        return event

    stored.reverse()
    for start, end, written, text in _split(lines(), starts, named):
        yield from attempt(document.place("line", start), event, written, text, end)


def former_paragraphs(
    lines: Iterable[tuple[int, str]], dated: Iterable[DatedLine], named: str | None, clock: Clock
) -> list[tuple[int, str, str]]:
    """The line number, id and text of each paragraph, if every one of `dated` is a heading."""
    stored, headings = [], {line.number: line._replace(remark="") for line in dated}
    with closing(Occurrences()) as occurrences:
        for start, _, written, text in _split(lines, headings, named):
            with suppress(BadInput):
                stored.append((start, occurrences.next_id(NAME, clock.parse(written), *text.split()), text))
    return stored


def dated_lines(lines: Iterable[tuple[int, str]], latest: str | None = None) -> Iterator[DatedLine]:
    """The lines that are a date, or begin with one."""
    opens, in_text, has_text, has_heading = True, False, False, False
    for number, line in lines:
        if heading := heading_of(line, latest, opens=not in_text):
            written, rest = heading
            style = "lead-in" if rest else "alone"
            remark = _remark(line.strip().removesuffix(rest).strip())
            yield DatedLine(number, written, rest, style, opens, opens and not rest, has_text, remark)
            latest = latest if rest and has_heading else written
            opens, in_text, has_text, has_heading = False, bool(rest), bool(rest), has_heading or not rest
        else:
            opens = _is_blank(line)
            in_text, has_text = not opens, has_text or not opens


def _remark(heading: str) -> str:
    """The whole heading if it has words in brackets other than a weekday, since its date leaves them out."""
    bracketed = _BRACKETED.search(heading)
    said = re.findall(r"[^\W\d_]+", bracketed[1]) if bracketed else []
    return "" if all(map(is_weekday, said)) else heading


def date_in_name(document: Document) -> str | None:
    stem = document.name.stem
    if not _FIGURE.search(stem):
        return None
    for name in (stem, "/".join((*document.name.parts[-3:-1], stem))):
        if found := _IN_NAME.search(name):
            try:
                return date(int(found[1]), int(found[3]), int(found[4])).isoformat()
            except ValueError:
                continue
    heading = None if stem.isdigit() else heading_of(stem.replace("_", " "), None)
    return heading[0] if heading else None


def _is_blank(line: str) -> bool:
    return not line.strip() or bool(_RULE.fullmatch(line))


def _split(
    lines: Iterable[tuple[int, str]], headings: Mapping[int, DatedLine], written: str | None
) -> Iterator[tuple[int, int, str | None, str]]:
    """Each paragraph's first and last line, date and text."""
    start, size = 0, 0
    held: list[str] = []
    for number, line in lines:
        heading, blank = headings.get(number), _is_blank(line)
        if held and (heading or blank or size + len(line) >= limits.LINE_CHARS):
            yield start, number - 1, written, "\n".join(held).strip()
            held, size = [], 0
        if heading:
            written, line = heading.written, heading.rest
            if heading.remark:
                yield number, number, written, heading.remark
        if line.strip() and not blank:
            start = start if held else number
            held.append(line.rstrip())
            size += len(line) + 1
    if held:
        yield start, start + len(held), written, "\n".join(held).strip()


def _candidates(line: str) -> Iterator[tuple[str, str]]:
    """The parts of a line that could be a date, each with the text after it."""
    line = line.strip()
    if len(line) <= 60 and _FIGURE.search(line):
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


def heading_of(line: str, latest: str | None, *, opens: bool = True) -> tuple[str, str] | None:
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
