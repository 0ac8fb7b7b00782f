"""An answer, and the memory that it is drawn from."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from edward.memory.filters import Filters
from edward.memory.index import LineIndex
from edward.model import Head, Line, Span
from edward.models.embedder import Embedder
from edward.profile.profile import Profile

Status = Literal["answered", "unknown", "ambiguous"]


@dataclass(frozen=True, slots=True)
class Memory:
    """A mind as one question sees it."""

    index: LineIndex
    embedder: Embedder
    now: datetime
    filters: Filters = field(default_factory=Filters)
    head: Head = field(default_factory=lambda: Head(""))
    profile: Profile | None = None

    def is_me(self, speaker: str) -> bool:
        return self.head.is_me(speaker)

    def line(self, row: int) -> Line:
        return self.index.timeline.lines[row]


class Quote(NamedTuple):
    """Words of a line, exactly as they were said, and the days when what they tell of happened."""

    row: int
    text: str
    happened: Span | None = None


@dataclass(frozen=True, slots=True)
class Answer:
    status: Status
    text: str
    quotes: tuple[Quote, ...] = ()  # what it rests on, in the order given


UNKNOWN = Answer("unknown", "I don't know: nothing in memory answers that.")
