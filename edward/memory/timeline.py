"""A mind's lines, grouped into Moments.

Grouping depends only on each line's stream and time, so any order of arrival gives the same Moments
with the same ids.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from hashlib import blake2b
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from edward.config import Settings
from edward.model import NEUTRAL, Line, Vad

NONE = -1


@dataclass(frozen=True, slots=True)
class Summary:
    """What a Moment's lines add up to."""

    stream: str
    start: datetime
    end: datetime
    lines: int
    vad: Vad = NEUTRAL
    salience: float = 0.0
    lived: float = 0.0
    pinned: bool = False
    uses: int = 0

    @classmethod
    def of(cls, line: Line) -> "Summary":
        return cls(
            line.stream, line.at, line.at, 1, line.felt, line.salience, line.lived, line.pinned, line.uses
        )

    @classmethod
    def of_all(cls, lines: Sequence[Line]) -> "Summary":
        """Of lines that are in the order said."""
        return cls(
            lines[0].stream,
            lines[0].at,
            lines[-1].at,
            len(lines),
            Vad(*(sum(axis) / len(lines) for axis in zip(*[line.felt for line in lines], strict=True))),
            max([line.salience for line in lines]),
            max([line.lived for line in lines]),
            any(line.pinned for line in lines),
            max([line.uses for line in lines]),
        )

    @property
    def id(self) -> str:
        return blake2b(f"{self.stream} {self.start.timestamp()}".encode(), digest_size=6).hexdigest()

    def is_memory(self, settings: Settings) -> bool:
        salient = self.salience >= settings.MEMORY_MIN_SALIENCE
        return salient or self.pinned or self.uses >= settings.MEMORY_MIN_USES

    def __add__(self, other: "Summary") -> "Summary":
        lines = self.lines + other.lines
        return Summary(
            self.stream,
            min(self.start, other.start),
            max(self.end, other.end),
            lines,
            self.vad.toward(other.vad, other.lines / lines),
            max(self.salience, other.salience),
            max(self.lived, other.lived),
            self.pinned or other.pinned,
            max(self.uses, other.uses),
        )


@dataclass(slots=True, eq=False)
class Moment:
    number: int  # its place in the index's arrays
    id: str
    summary: Summary
    rows: list[int] = field(default_factory=list)  # in the order said


class RecallContext(NamedTuple):
    """What came to mind in a Moment, and the names in that text, by which forgetting finds it."""

    recall_context: str
    recalled: list[str]


@dataclass(slots=True)
class Joining:
    """A Moment as it will be once `lines` have joined it, and the Moments that it is made from."""

    summary: Summary
    lines: list[Line]
    merges: list[Moment]  # the largest first


class Timeline:
    """Each line has a row, which it keeps. The arrays are indexed by row, and may be longer than `size`."""

    def __init__(self, gap: float) -> None:
        self.gap = gap
        self.size = 0
        self.lines: dict[int, Line] = {}
        self.rows: dict[str, int] = {}
        self.moments: dict[int, Moment] = {}
        self.moments_made = 0
        self.moment_of = np.empty(0, np.int32)  # a Moment's number, or NONE once the line is removed
        self.before = np.empty(0, np.int32)  # the row said just before in the same Moment, or NONE
        self.after = np.empty(0, np.int32)
        self._streams: defaultdict[str, list[Moment]] = defaultdict(list)

    def line(self, line_id: str) -> Line | None:
        row = self.rows.get(line_id)
        return None if row is None else self.lines[row]

    def moment(self, row: int) -> Moment:
        return self.moments[int(self.moment_of[row])]

    def plan(self, lines: Iterable[Line]) -> list[Joining]:
        """How `lines` would join, open and merge Moments. It changes nothing."""
        parts: defaultdict[str, list[Joining]] = defaultdict(list)
        reached: set[Moment] = set()
        for line in lines:
            parts[line.stream].append(Joining(Summary.of(line), [line], []))
            reached.update(self._near(line))
        for moment in reached:
            parts[moment.summary.stream].append(Joining(moment.summary, [], [moment]))
        return [joining for stream in parts.values() for joining in self._chain(stream)]

    def add(self, lines: Sequence[Line]) -> range:
        """Takes in `lines` and returns their rows."""
        rows = range(self.size, self.size + len(lines))
        self.size = rows.stop
        if self.size > len(self.before):
            spare = np.full(self.size * 3 // 2 - len(self.before), NONE, np.int32)
            self.moment_of, self.before, self.after = (
                np.concatenate([column, spare]) for column in (self.moment_of, self.before, self.after)
            )
        for row, line in zip(rows, lines, strict=True):
            self.lines[row] = line
            self.rows[line.id] = row
        for joining in self.plan(lines):
            self._join(joining)
        return rows

    def remove(self, rows: Iterable[int]) -> None:
        gone = set(rows)
        for moment in {self.moment(row) for row in gone}:
            self._close(moment)
            left = [self.lines[row] for row in moment.rows if row not in gone]
            breaks = [
                place
                for place, (earlier, later) in enumerate(pairwise(left), 1)
                if (later.at - earlier.at).total_seconds() > self.gap
            ]
            for start, end in pairwise([0, *breaks, len(left)] if left else []):
                self._join(Joining(Summary.of_all(left[start:end]), left[start:end], []))
        for row in gone:
            del self.rows[self.lines.pop(row).id]
            self.moment_of[row] = self.before[row] = self.after[row] = NONE

    def note_uses(self, line_id: str, uses: int) -> None:
        if (row := self.rows.get(line_id)) is not None:
            self.lines[row] = replace(self.lines[row], uses=uses)
            moment = self.moment(row)
            moment.summary = replace(moment.summary, uses=max(moment.summary.uses, uses))

    def _near(self, line: Line) -> list[Moment]:
        stream, at = self._streams.get(line.stream, []), line.at.timestamp()
        first = bisect_left(stream, at - self.gap, key=lambda moment: moment.summary.end.timestamp())
        return stream[first : bisect_right(stream, at + self.gap, key=_start)]

    def _chain(self, parts: list[Joining]) -> list[Joining]:
        chained: list[Joining] = []
        for part in sorted(parts, key=lambda part: part.summary.start):
            last = chained[-1] if chained else None
            if last and (part.summary.start - last.summary.end).total_seconds() <= self.gap:
                last.summary += part.summary
                last.lines += part.lines
                last.merges += part.merges
            else:
                chained.append(part)
        for joining in chained:
            joining.merges.sort(key=lambda moment: -len(moment.rows))
        return chained

    def _join(self, joining: Joining) -> None:
        for merged in joining.merges:
            self._close(merged)
        if joining.merges:
            moment = joining.merges[0]
            moment.id, moment.summary = joining.summary.id, joining.summary
        else:
            moment = Moment(self.moments_made, joining.summary.id, joining.summary)
            self.moments_made += 1
        self.moments[moment.number] = moment
        stream = self._streams[moment.summary.stream]
        stream.insert(bisect_left(stream, _start(moment), key=_start), moment)
        joined = [self.rows[line.id] for line in joining.lines]
        self._link(moment, joined + [row for merged in joining.merges[1:] for row in merged.rows])

    def _link(self, moment: Moment, joined: list[int]) -> None:
        def order(row: int) -> tuple[datetime, int]:
            return self.lines[row].at, self.lines[row].first_seq or row

        # Only the rows from the earliest newcomer on can move, so adding to the end costs nothing.
        first = max(bisect_left(moment.rows, min(map(order, joined)), key=order) - 1, 0)
        moment.rows[first:] = tail = sorted(moment.rows[first:] + joined, key=order)
        self.moment_of[joined] = moment.number
        self.before[tail] = [moment.rows[first - 1] if first else NONE, *tail[:-1]]
        self.after[tail] = [*tail[1:], NONE]

    def _close(self, moment: Moment) -> None:
        stream = self._streams[moment.summary.stream]
        del stream[bisect_left(stream, _start(moment), key=_start)]
        del self.moments[moment.number]


def _start(moment: Moment) -> float:
    return moment.summary.start.timestamp()
