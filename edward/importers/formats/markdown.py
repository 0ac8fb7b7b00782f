"""A Markdown note, as Obsidian and its kin write them. One note is one line."""

import re
from collections.abc import Iterator
from datetime import date

import yaml

from edward import limits
from edward.errors import BadInput
from edward.importers.document import Document
from edward.importers.entries import Event, Item, Note, Options, Record, attempt
from edward.importers.formats import plain
from edward.importers.formats.jrnl import TAG
from edward.importers.identity import stable_id
from edward.importers.records import tags_in
from edward.importers.times import Clock

NAME = "markdown"

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?:([\w\"'#].*?)\n)??(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
# Code is matched too, so that what looks like a link or a comment within it is left alone.
_MARKUP = re.compile(
    r"(?P<hidden>^```dataview\w*\n.*?^```|%%.*?%%|<!--(?:(?!<!--).)*?-->|!\[\[[^\[\]\n]*\]\])"
    r"|^```.*?^```|`[^`\n]+`|\[\[(?:[^\[\]|\n]*\|)?(?P<shown>[^\[\]\n]*)\]\]",
    re.DOTALL | re.MULTILINE,
)
_DATE_KEYS = ("date", "created", "created_at", "date created", "creation date", "day")


def recognises(document: Document, options: Options) -> bool:
    if document.suffix in (".md", ".markdown"):
        return True
    return bool(_FRONT_MATTER.match(document.head)) or (
        not document.suffix and document.head.startswith("# ")
    )


def read(document: Document, options: Options) -> Iterator[Item]:
    if document.size > 4 * limits.LINE_CHARS:
        yield from plain.read(document, options)
        return
    details, body = _split("\n".join(line for _, line in document.lines()))
    if details is None:
        yield Note(f"{document.name}: its front matter is not valid YAML, so it was kept as text.")
    text = re.sub(r"\n\s*\n\s*\n", "\n\n", _MARKUP.sub(_shown, body)).strip()
    clock = Clock(options)
    headings = [line for line in text.split("\n") if line.startswith(("#", "**"))]
    days = list(plain.dated_headings(headings))
    has_date = plain.date_in_name(document) or any(key in (details or {}) for key in _DATE_KEYS)
    if (len(days) > 1 and not has_date) or len(text) > limits.LINE_CHARS:
        # A diary in one file: as one line it would lose its dates.
        yield from plain.paragraphs(lambda: enumerate(text.split("\n"), 1), document, clock, NAME)
    else:
        yield from attempt(str(document.name), _event, text, details or {}, days, document, clock)


def _split(note: str) -> tuple[Record | None, str]:
    found = _FRONT_MATTER.match(note)
    if not found:
        return {}, note
    try:
        # Every value stays a string, so that dates are read in one place.
        details = yaml.load(found[1] or "{}", yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return None, note
    if not isinstance(details, dict):
        return {}, note
    return {key.lower(): value for key, value in details.items()}, note[found.end() :]


def _shown(match: re.Match[str]) -> str:
    return "" if match["hidden"] else match["shown"] or match[0]


def _event(text: str, details: Record, days: list[str], document: Document, clock: Clock) -> Event:
    moment = _date(details, days, document, clock)
    tags = [*tags_in(_flat(details.get("tags") or details.get("tag"))), *tags_in(TAG.findall(text))]
    title = _flat(details.get("title")) or document.name.stem
    # A note's name is often its only mention of its subject, and tags can be searched.
    if title.casefold() not in text.casefold() and not plain.date_in_name(document):
        tags.append(title)
    return {
        # Only a path shows that an edited text is the same note. Without one, the text is the identity.
        "id": stable_id(NAME, document.path) if document.path else stable_id(NAME, document.name.name, text),
        "text": text,
        "at": clock.format(moment),
        "episode": None if moment else stable_id("note", document.path or document.name),
        "source": NAME,
        "metadata": {
            "title": title,
            "tags": tags_in(tags),
            "place": _flat(details.get("place") or details.get("location")),
        },
        "revise": bool(document.path),
    }


def _flat(value: object) -> str:
    parts = value if isinstance(value, list) else [value]
    return ", ".join(part for part in parts if isinstance(part, str))


def _date(details: Record, days: list[str], document: Document, clock: Clock) -> date | None:
    for key in _DATE_KEYS:
        written = _flat(details.get(key)).strip("[]")
        # A template's unfilled field is no date.
        if re.search(r"\d", written):
            clock.settle([written])
            try:
                return clock.parse(written)
            except BadInput:
                if not (plain.date_in_name(document) or days):
                    raise
    known = plain.date_in_name(document) or next(iter(days), None)
    clock.settle([known])
    return clock.parse(known)
