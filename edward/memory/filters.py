"""Which lines a recall may see, and which it may return."""

from dataclasses import dataclass
from datetime import date, datetime

import numpy as np

from edward.memory.arrays import Flags
from edward.memory.index import UNDATED, UNNAMED, LineIndex
from edward.model import USER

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
        return wanted
