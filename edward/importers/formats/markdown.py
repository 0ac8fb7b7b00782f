"""A Markdown note, as Obsidian and other editors write them. One note is one line, unless it is a diary."""

import re
from collections.abc import Iterable, Iterator
from datetime import date

import yaml

from edward import limits
from edward.errors import BadInput
from edward.importers import former
from edward.importers.diaries import DatedLine
from edward.importers.document import Document
from edward.importers.entries import Entry, Event, Item, LeftOut, Note, Options, Reason, Record, attempt
from edward.importers.formats import plain
from edward.importers.formats.jrnl import TAG
from edward.importers.identity import stable_id
from edward.importers.markup import Prose, from_markdown
from edward.importers.records import tags_in
from edward.importers.times import Clock, is_month, is_time_of_day, is_weekday, stamp_in

NAME = "markdown"
SUFFIXES = (".md", ".markdown")

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?:([\w\"'#].*?)\n)??(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
# libyaml is ten times as fast, but deep nesting overflows its stack, so it gets only short front matter.
_FAST_YAML, _FAST_YAML_CHARS = getattr(yaml, "CBaseLoader", yaml.BaseLoader), 1000
_DATE_KEYS = ("date", "created", "created_at", "date created", "creation date", "day")
_HEADING = re.compile(r" {0,3}#{1,6}[ \t]+(.*?)[ \t#]*|\*\*(.*)\*\*\s*")
_TIME = re.compile(r"(?:[-–—,] |at )?(\d\d?:\d\d(?::\d\d)?(?:\s?[AaPp][Mm]\b)?)[\])]?")
_SEPARATORS = " \t-–—:|,·"
_DATE_WORDS = 5


def recognises(document: Document, options: Options) -> bool:
    if document.suffix in SUFFIXES:
        return True
    return bool(_FRONT_MATTER.match(document.head)) or (
        not document.suffix and document.head.startswith("# ")
    )


def read(document: Document, options: Options) -> Iterator[Item]:
    if document.size > 4 * limits.LINE_CHARS:
        yield from plain.read(document, options)
        return
    details, body = front_matter(document)
    if details is None:
        yield Note(f"{document.name}: its front matter is not valid YAML, so it was kept as text.")
    yield from read_note(document, details or {}, body, from_markdown(body), Clock(options), NAME)


def read_note(
    document: Document, details: Record, body: str, prose: Prose, clock: Clock, source: str
) -> Iterator[Item]:
    named = plain.date_in_name(document)
    has_date = bool(named) or any(key in details for key in _DATE_KEYS)
    dated = list(_dated_headings(prose))
    # A diary in one file would lose its dates as one line.
    is_diary = len(dated) > 1 and not has_date
    if len(prose.text) > limits.LINE_CHARS and not is_diary:
        items = plain.paragraphs(lambda: enumerate(prose.text.split("\n"), 1), document, clock, source)
    elif is_diary:
        items = _diary(document, prose, dated, clock, source)
    else:
        dates = [named, *(line.written for line in dated[:1])]
        items = attempt(str(document.name), _event, prose, details, dates, document, clock, source)
        if document.path and (has_date or not dated):
            return items  # It has the id that it always had.
    return with_former(list(items), document, body, has_date, clock)


def front_matter(document: Document) -> tuple[Record | None, str]:
    """The fields at the top of a note, or None if they are not YAML, and the rest of it."""
    with document.text() as text:
        note = text.read().removeprefix("\ufeff")
    found = _FRONT_MATTER.match(note)
    if not found:
        return {}, note
    try:
        # Every value stays a string, so that dates are read in one place.
        details = yaml.load(
            found[1] or "{}", _FAST_YAML if found.end() < _FAST_YAML_CHARS else yaml.BaseLoader
        )
    except (yaml.YAMLError, RecursionError, UnicodeError):
        return None, note
    if not isinstance(details, dict):
        return {}, note
    return {key.lower(): value for key, value in details.items()}, note[found.end() :]


def with_former(
    items: list[Item], document: Document, body: str, has_date: bool, clock: Clock
) -> Iterator[Item]:
    """Notes what 0.1.0 stored of this file: one line, or its paragraphs if it took it for a diary."""
    if events := [item.event for item in items if isinstance(item, Entry)]:
        text = former.markdown(body)
        lines = list(enumerate(text.split("\n"), 1))
        days = list(plain.dated_lines(line for line in lines if line[1].startswith(("#", "**"))))
        if (len(days) > 1 and not has_date) or len(text) > limits.LINE_CHARS:
            named = plain.date_in_name(document)
            stored = plain.former_paragraphs(lines, plain.dated_lines(lines, named), named, clock)
            former.match_up(events, (line[1:] for line in stored))
        elif (whole := _note_id(document, text)) != events[0]["id"]:
            former.was(events[0], whole, None if document.path else text)
            for event in events[1:]:
                event["was"] = {whole: former.PART}
    return iter(items)


def flat(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(part for part in value if isinstance(part, str))
    return value if isinstance(value, str) else ""


def _note_id(document: Document, text: str) -> str:
    """Only a path shows that an edited text is the same note. Without one, the text is the identity."""
    return stable_id(NAME, document.path) if document.path else stable_id(NAME, document.name.name, text)


def _event(
    prose: Prose, details: Record, dates: list[str | None], document: Document, clock: Clock, source: str
) -> Event:
    text, moment = prose.text, _date(details, next(filter(None, dates), None), clock)
    tags = tags_in(flat(details.get("tags") or details.get("tag"))) + _tags(prose.outside_code)
    title = flat(details.get("title")) or document.name.stem
    # A note's name is often its only mention of its subject, and tags can be searched.
    if not dates[0] and title.casefold() not in text.casefold():
        tags.append(title)
    return {
        "id": _note_id(document, text),
        "text": text,
        "at": clock.format(moment),
        "episode": None if moment else stable_id("note", document.path or document.name),
        "source": source,
        "metadata": {
            "title": title,
            "tags": tags_in(tags),
            "place": flat(details.get("place") or details.get("location")),
        },
        "revise": bool(document.path),
    }


def _tags(text: str) -> list[str]:
    return TAG.findall(text) if "#" in text or "@" in text else []


def _date(details: Record, known: str | None, clock: Clock) -> date | None:
    for key in _DATE_KEYS:
        written = flat(details.get(key)).strip("[]")
        # A template's unfilled field is no date.
        if re.search(r"\d", written):
            clock.settle([written])
            try:
                return clock.parse(written)
            except BadInput:
                if not known:
                    raise
    clock.settle([known])
    return clock.parse(known)


def _dated_headings(prose: Prose) -> Iterator[DatedLine]:
    """The headings that begin or end with a date, each with its title."""
    if "#" not in prose.outside_code and "**" not in prose.outside_code:
        return
    latest, rows = None, prose.text.split("\n")
    # Code is blanked out with its line ends, so a line is found by its place in the text.
    start = 0
    for number, row in enumerate(rows, 1):
        visible, start = prose.outside_code[start : start + 1] == row[:1], start + len(row) + 1
        heading = _HEADING.fullmatch(row) if visible and len(row) < 300 else None
        if heading and (found := _date_and_title(heading[1] or heading[2] or "", latest)):
            latest = found[0]
            yield DatedLine(number, *found, "heading", opens=True, certain=True)


def _date_and_title(heading: str, latest: str | None) -> tuple[str, str] | None:
    if not re.search(r"\d", heading):
        return None
    words = list(re.finditer(r"\S+", heading))
    # The longest run of words that is a date, at the start and then at the end.
    for count in range(min(len(words), _DATE_WORDS), 0, -1):
        written, rest = heading[: words[count - 1].end()], heading[words[count - 1].end() :]
        if day := _day(written, latest):
            time = _TIME.match(rest.lstrip())
            if time and not re.search(r"\d:\d\d", day):
                day, rest = f"{day} {time[1]}", rest.lstrip()[time.end() :]
            return day, rest.strip(_SEPARATORS)
    title, _, last = re.sub(r" (?:[-–—|] |\((?=[^()]*\)$))|: ", "\0", heading).rpartition("\0")
    day = _day(last, None) if title else None
    return (day, heading.removesuffix(last).rstrip(f"({_SEPARATORS}")) if day else None


def _day(written: str, latest: str | None) -> str | None:
    """`written` as a date, if it is nothing but that, a weekday and a time."""
    found = plain.heading_of(written, latest)
    if not found or found[1] or "(" in written.lstrip("("):
        return None
    figures = stamp_in(found[0])
    if figures and any(figures.group("before", "after")) and not is_time_of_day(figures):
        return None
    # Beside figures, any word would pass for a weekday.
    others = re.findall(r"[^\W\d]+", written.replace(found[0], "")) if found[0] in written else []
    return found[0] if all(map(is_weekday, others)) else None


def _is_divider(row: str) -> bool:
    heading = _HEADING.fullmatch(row)
    words = (heading[1] or "").split() if heading else []
    return bool(words) and all(re.fullmatch(r"[12]\d{3}", word) or is_month(word) for word in words)


def _diary(
    document: Document, prose: Prose, dated: list[DatedLine], clock: Clock, source: str
) -> Iterator[Item]:
    rows = prose.text.split("\n")
    clock.settle(line.written for line in dated)
    episode = stable_id("file", document.path or document.name)

    def event(written: str | None, lines: Iterable[str]) -> Event:
        moment, text = clock.parse(written), "\n".join(lines).strip("\n").rstrip()
        return {
            "id": document.occurrences.next_id("entry", moment, document.path or text),
            "text": text,
            "at": clock.format(moment),
            "episode": None if moment else episode,
            "source": source,
            "metadata": {"tags": tags_in(_tags(text))},
            "revise": bool(document.path),
        }

    preface = rows[: dated[0].number - 1]
    if any(row.strip() and not _HEADING.fullmatch(row) for row in preface):
        yield from attempt(document.place("line", 1), event, None, preface)
    elif "".join(preface).strip():
        yield LeftOut(document.place("line", 1), Reason.TITLE)
    for line, end in zip(dated, [*(line.number - 1 for line in dated[1:]), len(rows)], strict=True):
        body = rows[line.number : end]
        # The headings that group entries by year and month belong to none of them.
        while body and (not body[-1].strip() or _is_divider(body[-1])):
            body.pop()
        yield from attempt(document.place("line", line.number), event, line.written, [line.rest, *body])
