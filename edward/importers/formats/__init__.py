"""One module for each format."""

from collections.abc import Iterator
from typing import Protocol

from edward.importers.document import Document
from edward.importers.entries import Item, Options
from edward.importers.formats import (
    chatgpt,
    claude_ai,
    claude_code,
    dayone,
    events,
    jrnl,
    markdown,
    mcp_memory,
    mem0,
    plain,
    table,
    telegram,
    whatsapp,
)


class Format(Protocol):
    NAME: str

    def recognises(self, document: Document, options: Options) -> bool: ...

    def read(self, document: Document, options: Options) -> Iterator[Item]: ...


# The first to recognise a file reads it, so the general formats come last.
FORMATS: tuple[Format, ...] = (
    chatgpt,
    claude_ai,
    claude_code,
    telegram,
    dayone,
    mcp_memory,
    mem0,
    events,
    whatsapp,
    table,
    jrnl,
    markdown,
    plain,
)
