"""Accepted facts as Markdown: one list item a fact, so that git shows and merges them one at a time."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from urllib.parse import quote, unquote

from markdown_it import MarkdownIt

from edward.errors import BadInput
from edward.model import Line, Ruling

FILE = "facts.md"
_QUOTE_CHARS = 160
_OPENING = """# Facts

<!-- Reword, add or remove list items, then run `edward facts import` on this folder. -->
"""
_MARKER = re.compile(r"<!-- fact (\w+)((?: [\w%.~-]+)*) -->")
_EXPORTED = re.compile(r"<!-- exported((?: \w+)*) -->")
_MARKUP = re.compile(r"[\\`*_\[\]<>&~]|^[#+=-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|(?<=^\d{3})[.)]|(?<=^\d{4})[.)]")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")


@dataclass(frozen=True, slots=True)
class Item:
    text: str
    id: str | None = None
    sources: tuple[str, ...] = ()


@dataclass(slots=True)
class Page:
    items: list[Item] = field(default_factory=list)
    exported: list[str] = field(default_factory=list)  # the ids that it held when it was written
    stray: list[int] = field(default_factory=list)  # the numbers of rows with text outside any list


def write(facts: Sequence[tuple[Ruling, Iterable[Line]]]) -> str:
    rows = [_OPENING]
    for fact, lines in facts:
        # Markdown renders `-->` and `--` inside a comment badly, and a line's id may hold anything.
        sources = "".join(f" {quote(source, safe='').replace('--', '%2D%2D')}" for source in fact.sources)
        rows.append(f"- {_escaped(fact.value)} <!-- fact {fact.id}{sources} -->")
        for line in lines:
            said = line.text[:_QUOTE_CHARS] + "…" * (len(line.text) > _QUOTE_CHARS)
            rows.append(f"  > {(line.when or 'undated')[:10]}, {_escaped(f'{line.speaker}: {said}')}")
        rows.append("")
    return "\n".join([*rows, f"<!-- exported{''.join(f' {fact.id}' for fact, _ in facts)} -->\n"])


def read(name: str, text: str) -> Page:
    if re.search(r"^(?:<{7}|>{7}) ", text, re.MULTILINE):
        raise BadInput(f"{name} has unresolved merge conflicts; resolve them, then import it again.")
    page = Page(exported=[fact for ids in _EXPORTED.findall(text) for fact in ids.split()])
    quoted = 0
    for opening, token in pairwise(MarkdownIt().disable("inline").parse(text.removeprefix("\ufeff"))):
        quoted += {"blockquote_open": 1, "blockquote_close": -1}.get(opening.type, 0)
        if opening.type != "paragraph_open" or quoted:
            continue
        if opening.level:
            page.items.append(_item(token.content))
        else:
            page.stray.append((opening.map or [0])[0] + 1)
    return page


def _item(written: str) -> Item:
    marker = _MARKER.search(written := " ".join(written.split()))
    text = " ".join(_ESCAPED.sub(r"\1", _MARKER.sub("", written)).split())
    return Item(text, marker[1], tuple(map(unquote, marker[2].split()))) if marker else Item(text)


def _escaped(text: str) -> str:
    shown = "".join(letter if letter.isprintable() else "\ufffd" for letter in " ".join(text.split()))
    return _MARKUP.sub(r"\\\g<0>", shown)
