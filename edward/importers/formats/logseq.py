"""A page or a journal day of a Logseq graph: Markdown with an outline and `key:: value` properties."""

import re
from collections.abc import Iterator
from pathlib import PurePath
from urllib.parse import unquote

from edward import limits
from edward.importers.document import Document
from edward.importers.entries import Item, Options
from edward.importers.formats import markdown
from edward.importers.markup import from_markdown
from edward.importers.times import Clock
from edward.importers.trees import Tree

NAME = "logseq"

_PAGE_PROPERTIES = re.compile(r"\A(?:[\w-]+:: [^\n]*(?:\n|\Z))+")
_READ = ("title", "tags", "date", "created", "place", "location")


def recognises(document: Document, options: Options) -> bool:
    return (
        document.suffix in markdown.SUFFIXES
        and document.size <= limits.LINE_CHARS
        and document.tree.once(_in_a_graph, document.folder)
    )


def read(document: Document, options: Options) -> Iterator[Item]:
    details, body = markdown.front_matter(document)
    found = _PAGE_PROPERTIES.match(body)
    # The properties stay in the text too, as they are the user's words.
    pairs = (line.partition(":: ") for line in (found[0].splitlines() if found else ()))
    properties = {key.lower(): re.sub(r"\[\[|\]\]", "", value) for key, _, value in pairs}
    title = unquote(document.name.stem.replace("___", "/"))
    details = (
        {"title": title} | (details or {}) | {key: properties[key] for key in _READ if key in properties}
    )
    return markdown.read_note(document, details, body, from_markdown(body, logseq=True), Clock(options), NAME)


def _in_a_graph(tree: Tree, folder: PurePath) -> bool:
    return folder.name in ("journals", "pages") and "config.edn" in tree.names(folder.parent / "logseq")
