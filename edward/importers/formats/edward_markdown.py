"""Edward's own Markdown export: a heading for each day, and each line quoted under its time and speaker."""

import re
from collections.abc import Iterator
from urllib.parse import parse_qsl

from edward import limits
from edward.importers.document import Document
from edward.importers.entries import Event, Item, Options, Problem, attempt
from edward.importers.formats import markdown
from edward.importers.times import Clock

NAME = "edward-markdown"

_DAY = re.compile(r"# (\d{4}-\d\d-\d\d|undated)\s*")
_ENTRY = re.compile(r"\*\*(?:(?P<time>\d\d:\d\d) )?(?P<speaker>.+?)\*\*\s*")
_COMMENT = re.compile(r"<!-- (id=\S*) -->\s*")
_ESCAPED = re.compile(r"(\\*)\1\\(<(?=[A-Za-z/!?])|\[|\](?=\())")
_DETAILS = ("id", "episode", "project", "source", "kind")


def recognises(document: Document, options: Options) -> bool:
    if not document.head.lstrip().startswith("# "):
        return False
    rows = [row for row in document.head.split("\n") if row.strip()][: None if document.is_small else -1]
    if len(rows) < 3 or not (_DAY.fullmatch(rows[0]) and _ENTRY.fullmatch(rows[1]) and rows[2][0] == ">"):
        return False
    # A person's daily note can begin like an export, but does not keep to its form.
    return "\n<!-- id=" in document.head or all(
        row.startswith(">") or _DAY.fullmatch(row) or _ENTRY.fullmatch(row) for row in rows
    )


def read(document: Document, options: Options) -> Iterator[Item]:
    clock = Clock(options)
    items = _items(document, clock)
    if "<!-- id=" in document.head or document.size > 4 * limits.LINE_CHARS:
        return items
    # 0.1.0 wrote no ids, and read its own export as a note.
    return markdown.with_former(list(items), document, markdown.front_matter(document)[1], False, clock)


def _items(document: Document, clock: Clock) -> Iterator[Item]:
    day, place, header = "undated", "", None
    rows: list[str] = []
    for number, line in document.lines():
        entry, heading = _ENTRY.fullmatch(line), _DAY.fullmatch(line)
        if entry or heading:
            if header:
                yield from attempt(place, _event, day, header, rows, document, clock)
            day, place, header, rows = (
                heading[1] if heading else day,
                document.place("line", number),
                entry,
                [],
            )
        elif header and line.strip():
            rows.append(line)
        elif line.strip():
            yield Problem(document.place("line", number), "This text is under no speaker's name.")
    if header:
        yield from attempt(place, _event, day, header, rows, document, clock)


def _event(day: str, header: re.Match[str], rows: list[str], document: Document, clock: Clock) -> Event:
    comment = _COMMENT.fullmatch(rows[-1]) if rows else None
    details = dict(parse_qsl(comment[1])) if comment else {}
    quoted = (
        row.removeprefix(">").removeprefix(" ").removesuffix("  ")
        for row in rows
        if not _COMMENT.fullmatch(row)
    )
    speaker, text = _plain(header["speaker"]), _plain("\n".join(quoted))
    shown = None if day == "undated" else f"{day} {header['time'] or ''}"
    exact = details.get("at", "")
    # The exact time counts unless someone has changed the one that is shown.
    moment = clock.parse(exact if exact[:16] == f"{day}T{header['time']}" else shown)
    event = {"id": document.occurrences.next_id(NAME, shown, speaker, text), "source": NAME}
    known = {key: details[key] for key in _DETAILS if key in details}
    return event | known | {"text": text, "speaker": speaker, "at": clock.format(moment)}


def _plain(text: str) -> str:
    def unescaped(match: re.Match[str]) -> str:
        is_picture = text[match.start() - 1 : match.start()] == "!" and not match[1]
        return match[0] if match[2] == "[" and not is_picture else match[1] + match[2]

    return _ESCAPED.sub(unescaped, text)
