"""Reading more lines than one reply holds."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from edward.library.blocking import Edward
from edward.replies.lines import LineReply

PAGE_LINES = 1000


def every_line(memory: Edward, **selection: Any) -> Iterator[LineReply]:
    """The latest first."""
    for offset in count(0, PAGE_LINES):
        page = memory.lines(limit=PAGE_LINES, offset=offset, **selection)
        yield from page["lines"]
        if offset + PAGE_LINES >= page["total"]:
            return
