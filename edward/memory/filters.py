"""Which lines a recall may see, and which it may return."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

import numpy as np

from edward.memory.arrays import Flags
from edward.memory.index import UNDATED, UNNAMED, LineIndex
from edward.model import USER, Line

_NO_ONE = -1


@dataclass(frozen=True, slots=True)
class Filters:
    """A date bounds the day where a line was said; a datetime bounds the instant. Both ends are included."""

    speaker: str | None = None
    project: str | None = None
    since: date | datetime | None = None
    until: date | datetime | None = None
    at: datetime | None = None  # the time of asking
    without_episode: str | None = None
    now: datetime | None = None  # what "yesterday" counts from, if not the machine's clock
    me: tuple[str, ...] = ()  # the names that "I" stands for, besides `user`
    kind: str | None = None
    episode: str | None = None
    source: str | None = None
    tag: str | None = None
    metadata: Mapping[str, Any] | None = None  # a line must have each value, alone or in a list

    def seen(self, index: LineIndex) -> Flags:
        """The lines that exist for this recall. The others sway no score."""
        seen = index.alive.copy()
        if self.at:
            seen &= (index.time <= self.at.timestamp()) | (index.day == UNDATED)
        if self.project:
            number = index.projects.numbers.get(self.project, _NO_ONE)
            seen &= (index.project == number) | (index.project == UNNAMED)
        if self.without_episode:
            seen &= index.episode != index.episodes.numbers.get(self.without_episode, _NO_ONE)
        return seen

    def wanted(self, index: LineIndex, seen: Flags) -> Flags:
        """Those of the lines seen that may be returned."""
        wanted = seen
        if self.speaker:
            names = (USER, *self.me) if self.speaker == USER else (self.speaker,)
            named = [index.speakers.numbers[name] for name in index.speakers_called(names)]
            wanted = wanted & np.isin(index.speaker, named)
        for bound, within in ((self.since, np.greater_equal), (self.until, np.less_equal)):
            if isinstance(bound, datetime):
                wanted = wanted & within(index.time, bound.timestamp()) & (index.day != UNDATED)
            elif bound:
                wanted = wanted & within(index.day, bound.toordinal()) & (index.day != UNDATED)
        if self.episode:
            wanted = wanted & (index.episode == index.episodes.numbers.get(self.episode, _NO_ONE))
        if self.kind or self.source or self.tag or self.metadata:
            lines, rows, wanted = index.timeline.lines, wanted.nonzero()[0], wanted.copy()
            wanted[rows] = [self._has_fields(lines[row]) for row in rows.tolist()]
        return wanted

    def _has_fields(self, line: Line) -> bool:
        if (self.kind and line.kind != self.kind) or (self.source and line.source != self.source):
            return False
        if self.tag and _bare(self.tag) not in map(_bare, _listed(line.metadata.get("tags", []))):
            return False
        return not self.metadata or all(
            key in line.metadata and any(_same(value, held) for held in _listed(line.metadata[key]))
            for key, value in self.metadata.items()
        )


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _bare(tag: Any) -> str:
    return str(tag).removeprefix("#").casefold()


def _same(asked: Any, held: Any) -> bool:
    """A number or truth value also equals its JSON text, which is all that a command line can give."""
    if isinstance(asked, str) and isinstance(held, int | float):
        return asked == str(held).lower()
    return bool(asked == held) and isinstance(asked, bool) == isinstance(held, bool)
