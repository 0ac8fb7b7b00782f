"""A mind as one request sees it. This is the one place where a scope is applied."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from typing import TypeVar

import numpy as np

from edward.access import OWNER
from edward.config import Settings
from edward.engine.mind import Mind
from edward.errors import BadInput, Conflict, NotFound, Unavailable
from edward.importers.projects import project_named
from edward.ingest.mood import relaxed
from edward.ingest.pipeline import replayed_mood
from edward.language.dates import parse_bound
from edward.memory.concepts import Concepts
from edward.memory.fading import lived_now
from edward.memory.filters import Filters
from edward.memory.lesson import Taught
from edward.memory.scoped_concepts import ScopedConcepts
from edward.memory.timeline import Moment, Summary
from edward.model import Line, Ruling, Vad
from edward.profile.profile import Profile
from edward.requests.base import Period, Read, asked_at, time_from
from edward.store.mind_store import MindStore

T = TypeVar("T")


class View:
    """Lines of another project, and those said after the time of asking, do not exist in it.

    `timeline`, `index` and `store` hold the whole mind. Read the first two only at rows that the view gave,
    or through `filters`, and keep of the third only what the view knows. Once the block that gave the view
    has ended, only `store` and the plain values may be used.
    """

    def __init__(self, mind: Mind, store: MindStore, settings: Settings, clock: float, scope: Read | None):
        self._mind, self._settings, self._alterations = mind, settings, mind.locks.alterations
        self.head, self.timeline, self.index, self.store = mind.head, mind.timeline, mind.index, store
        self.exists, self.pending, self.unread = mind.exists, mind.pending, mind.unread
        self.progress, self.underived = mind.progress, mind.underived
        self.lived = lived_now(mind.head, clock, settings)
        self.grant = scope.grant if scope else OWNER
        self.project = project_named(scope.project, mind.index.projects.lines) if scope else None
        self.at = asked_at(scope.at) if scope and scope.at else None
        self._clock = datetime.fromtimestamp(clock).astimezone()
        self.now = self.at or self._clock
        self.filters = Filters(project=self.project, at=self.at, now=self.now, me=self.head.me)
        self.concepts: Concepts = mind.concepts
        self._seen = None
        if self.project or self.at:
            self.check_model()
            if np.count_nonzero(seen := self.filters.seen(mind.index)) < len(mind.timeline.lines):
                self._seen = seen
                self.concepts = ScopedConcepts(mind.concepts, mind.index, seen, self.lived, settings)

    @property
    def is_whole(self) -> bool:
        """Whether the scope hides no line."""
        return self._seen is None

    def is_unchanged_since(self, earlier: "View") -> bool:
        """The revision cannot tell, since a delete takes its lines out of memory before it is committed."""
        return self._mind is earlier._mind and self._alterations == earlier._alterations

    def rows(self) -> Iterable[int]:
        """In order of arrival."""
        return self.timeline.lines if self._seen is None else np.flatnonzero(self._seen).tolist()

    def lines(self) -> Iterator[Line]:
        return map(self.timeline.lines.__getitem__, self.rows())

    @property
    def size(self) -> int:
        return len(self.timeline.lines) if self._seen is None else int(np.count_nonzero(self._seen))

    def sees(self, row: int) -> bool:
        return self._seen is None or bool(self._seen[row])

    def row(self, line_id: str) -> int | None:
        row = self.timeline.rows.get(line_id)
        return row if row is not None and self.sees(row) else None

    def line(self, line_id: str) -> Line | None:
        return None if (row := self.row(line_id)) is None else self.timeline.lines[row]

    def taught(self, rows: Iterable[int]) -> list[Taught]:
        return self._mind.taught(rows)

    def moment(self, row: int) -> Moment:
        return self._trimmed(self.timeline.moment(row))

    def moments(self) -> list[Moment]:
        if self._seen is None:
            return list(self.timeline.moments.values())
        numbers = np.unique(self.timeline.moment_of[np.flatnonzero(self._seen)]).tolist()
        return [self._trimmed(self.timeline.moments[number]) for number in numbers]

    def moment_named(self, moment_id: str) -> Moment:
        for moment in self.timeline.moments.values():
            if moment.id == moment_id and any(map(self.sees, moment.rows)):
                return self._trimmed(moment)
        raise NotFound(f"There is no Moment {moment_id!r}; `edward moments` lists them.")

    @property
    def profile(self) -> Profile:
        return self._mind.profile().within(self.project, self.at, self._clock)

    @property
    def rulings(self) -> Sequence[Ruling]:
        """The authored Facts that rest on no hidden line, and were decided by the time of asking."""
        known = self.timeline.rows
        return [
            ruling
            for ruling in self._mind.rulings
            if all(self.sees(known[source]) for source in ruling.sources if source in known)
            and not (self.at and ruling.at > self.at)
        ]

    @property
    def mood(self) -> Vad:
        mood, now = self.head.mood, min(self.now, self._clock).timestamp()
        if self._seen is not None:
            latest_first = (self.timeline.lines[row] for row in np.flatnonzero(self._seen)[::-1].tolist())
            mood = replayed_mood(latest_first, now, self.head, self._settings)
        return relaxed(mood, now, self._settings)

    def bounds(self, period: Period) -> tuple[date | None, date | None]:
        """Both ends, included. One that names a time of day is a datetime, and any other a day."""
        since, until = self._bound(period.since, "first"), self._bound(period.until, "last")
        if since and until and type(since) is type(until) and since > until:
            raise BadInput("`since` is later than `until`.")
        return since, until

    def seal(self, *secrets: str) -> str:
        """The hash by which a forgotten id, or an id with a text that was edited away, is known again."""
        return self._mind.seal(*secrets)

    def was_forgotten(self, *secrets: str) -> bool:
        return bool(self._mind.forgotten) and self.seal(*secrets) in self._mind.forgotten

    def part(self, build: Callable[[], T]) -> T:
        """State that a service keeps for this mind while it is in memory. Readers share it."""
        return self._mind.part(build)

    def check_model(self) -> None:
        """Vectors of two models cannot be compared."""
        head = self.head
        if self.exists and not head.model:
            raise Unavailable(f"The mind {head.name!r} is being rebuilt; try again when that is done.")
        if self.exists and head.model != self._settings.embedding:
            raise Conflict(
                f"The mind {head.name!r} was embedded with {head.model}, but the settings name"
                f" {self._settings.embedding}; change them back, or run `edward rebuild`."
            )

    def check_exists(self) -> None:
        if not self.exists:
            raise NotFound(f"There is no mind named {self.head.name!r}.")

    def _trimmed(self, moment: Moment) -> Moment:
        rows = moment.rows if self._seen is None else list(filter(self.sees, moment.rows))
        if len(rows) == len(moment.rows):
            return moment
        return replace(moment, rows=rows, summary=Summary.of_all([self.timeline.lines[row] for row in rows]))

    def _bound(self, text: str | None, end: str) -> date | None:
        if text is None:
            return None
        with suppress(ValueError):
            if ":" in text:
                return time_from(text)
        day: date = getattr(parse_bound(text, self.now), end)
        return day
