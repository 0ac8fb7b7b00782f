"""An answer, and the memory that it is drawn from."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Literal, NamedTuple

from edward.memory.arrays import Flags
from edward.memory.filters import Filters
from edward.memory.index import LineIndex
from edward.model import Head, Line, Span
from edward.profile.profile import Profile

Status = Literal["answered", "unknown", "ambiguous"]


@dataclass(frozen=True)
class Memory:
    """A mind as one question sees it. It is valid only while the mind's lock is held."""

    index: LineIndex
    now: datetime
    filters: Filters
    head: Head
    profile: Profile
    associated: Callable[[str], list[str]] = lambda _: []  # the Concepts that go with one
    page: Callable[[str], "Page | None"] = lambda _: None  # on the one entity that has a name
    main: Callable[[list[int], int], list[int]] = lambda rows, most: rows[:most]  # a digest's choice of rows

    @cached_property
    def wanted(self) -> Flags:
        """By row, the lines that the answer may draw on."""
        return self.filters.wanted(self.index, self.filters.seen(self.index))

    def is_me(self, speaker: str) -> bool:
        return self.head.is_me(speaker)

    def line(self, row: int) -> Line:
        return self.index.timeline.lines[row]


class Quote(NamedTuple):
    """Words of a line, exactly as they were said."""

    line: Line
    text: str
    happened: Span | None = None  # the days of what it tells
    marked: str = ""  # the part that answers


class Page(NamedTuple):
    """What `edward about` knows of a name, as an answer needs it."""

    summary: list[str]  # sentences
    roles: str  # what they now are to the user, such as "your manager"
    quotes: list[Quote]  # those that say who it is come first


class Earlier(NamedTuple):
    """A value that the answer replaced."""

    short: str
    quote: Quote


@dataclass(frozen=True, slots=True)
class Answer:
    status: Status
    text: str
    quotes: tuple[Quote, ...] = ()  # what it rests on, in the order given; when unknown, the closest lines
    short: str = ""
    earlier: tuple[Earlier, ...] = ()
