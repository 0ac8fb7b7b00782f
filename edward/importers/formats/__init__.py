"""One module for each format."""

from collections.abc import Iterator
from typing import Protocol

from edward.importers.document import Document
from edward.importers.entries import Item, Options
from edward.importers.formats import (
    chatgpt,
    claude_ai,
    claude_code,
    claude_memory,
    daylio,
    dayone,
    discord,
    edward_markdown,
    events,
    journey,
    jrnl,
    logseq,
    markdown,
    mcp_memory,
    mem0,
    messenger,
    plain,
    slack,
    table,
    telegram,
    whatsapp,
)


class Format(Protocol):
    NAME: str

    def recognises(self, document: Document, options: Options) -> bool: ...

    def read(self, document: Document, options: Options) -> Iterator[Item]: ...


# The first to recognise a file reads it, so the general formats come last.
JSON_FORMATS: tuple[Format, ...] = (
    chatgpt,
    claude_ai,
    claude_code,
    telegram,
    messenger,
    slack,
    discord,
    dayone,
    journey,
    mcp_memory,
    mem0,
    events,
)
TEXT_FORMATS: tuple[Format, ...] = (
    claude_memory,
    logseq,
    edward_markdown,
    whatsapp,
    daylio,
    table,
    jrnl,
    markdown,
    plain,
)
FORMATS = JSON_FORMATS + TEXT_FORMATS
