"""What recall knows of each line, as arrays by row. It is derived from stored readings, and disposable."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from edward.language.words import words
from edward.memory.arrays import with_room
from edward.memory.postings import Postings
from edward.memory.timeline import Timeline
from edward.memory.vectors import VectorTable
from edward.model import Line, is_chatter

UNNAMED = 0
UNDATED = 0
_OUTLINED_LANGUAGES = 4


@dataclass(frozen=True, slots=True)
class Outline:
    """What reading a query needs of a mind. It is replaced and never changed, so it needs no lock."""

    first_names: Mapping[str, str] = field(default_factory=dict)  # of each speaker, folded
    languages: tuple[str, ...] = ()  # the commonest first


class Names:
    """Small numbers for the values of one field, and how many lines have each."""

    def __init__(self) -> None:
        self.numbers: dict[str | None, int] = {None: UNNAMED}
        self.lines: Counter[str] = Counter()

    def add(self, names: list[str | None]) -> list[int]:
        self.lines.update(filter(None, names))
        return [self.numbers.setdefault(name, len(self.numbers)) for name in names]

    def remove(self, name: str | None) -> None:
        if name:
            self.lines[name] -= 1
            if not self.lines[name]:
                del self.lines[name]


class LineIndex:
    """Call `add` after `timeline.add`, and `remove` before `timeline.remove`.

    Each column is longer than `size` and ends in a zero, which is what the row `NONE` reads.
    """

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.size = 0
        self.postings = Postings()
        self.vectors = VectorTable()
        self.speakers, self.projects, self.episodes, self.languages = Names(), Names(), Names(), Names()
        self.outline = Outline()
        self.alive = np.zeros(1, np.bool_)
        self.chatter = np.zeros(1, np.bool_)
        self.marks = np.zeros(1, np.int32)
        self.length = np.zeros(1, np.float32)  # distinct terms
        self.time = np.zeros(1, np.float64)  # seconds since 1970
        self.day = np.zeros(1, np.int32)  # the ordinal of the day where it was said, or UNDATED
        self.speaker = np.zeros(1, np.int32)
        self.language = np.zeros(1, np.int32)
        self.project = np.zeros(1, np.int32)
        self.episode = np.zeros(1, np.int32)
        self.significance = np.zeros(1, np.float32)  # its salience, and 1 more if it is pinned
        self.vad = np.zeros((1, 3), np.float32)
        self.dates = np.zeros((3, 1), np.int32)  # row, first and last day of each span that a line speaks of
        self.dates_held = 0

    @property
    def nbytes(self) -> int:
        columns = sum(held.nbytes for held in vars(self).values() if isinstance(held, np.ndarray))
        return columns + self.postings.nbytes + self.vectors.nbytes

    def speakers_called(self, names: Iterable[str]) -> tuple[str, ...]:
        """The speakers that have one of `names`, in any case."""
        folded = {name.casefold() for name in names}
        return tuple(speaker for speaker in self.speakers.lines if speaker.casefold() in folded)

    def add(self, rows: Iterable[int]) -> None:
        listed = list(rows)
        if not listed:
            return
        lines, places = [self.timeline.lines[row] for row in listed], np.array(listed)
        self.size = self.timeline.size
        columns = {
            "alive": True,
            "chatter": [is_chatter(line) for line in lines],
            "marks": [line.reading.marks for line in lines],
            "length": [len(line.reading.terms) // 4 for line in lines],
            "time": [line.at.timestamp() for line in lines],
            "day": [UNDATED if line.precision == "unknown" else line.at.toordinal() for line in lines],
            "speaker": self.speakers.add([line.speaker for line in lines]),
            "language": self.languages.add([line.reading.language for line in lines]),
            "project": self.projects.add([line.project for line in lines]),
            "episode": self.episodes.add([line.episode for line in lines]),
            "significance": [line.salience + line.pinned for line in lines],
            "vad": [line.vad for line in lines],
        }
        for name, values in columns.items():
            column = with_room(getattr(self, name), self.size)
            column[places] = values
            setattr(self, name, column)
        self._update_outline()
        self._add_dates(listed, lines)
        self.postings.add(places, [line.reading.terms for line in lines])
        self.vectors.add(places, [line.reading.vectors for line in lines])

    def remove(self, rows: Iterable[int]) -> None:
        for row in rows:
            line = self.timeline.lines[row]
            self.alive[row] = False
            self.speakers.remove(line.speaker)
            self.projects.remove(line.project)
            self.episodes.remove(line.episode)
            self.languages.remove(line.reading.language)
        self._update_outline()

    def _update_outline(self) -> None:
        names = self.outline.first_names
        if names.keys() != self.speakers.lines.keys():
            names = {name: names.get(name) or next(iter(words(name)), "") for name in self.speakers.lines}
        languages = self.languages.lines.most_common(_OUTLINED_LANGUAGES)
        self.outline = Outline(names, tuple(language for language, _ in languages))

    def _add_dates(self, rows: list[int], lines: list[Line]) -> None:
        spans = [
            (row, span.first.toordinal(), span.last.toordinal())
            for row, line in zip(rows, lines, strict=True)
            for span in line.reading.dates
        ]
        start, self.dates_held = self.dates_held, self.dates_held + len(spans)
        self.dates = with_room(self.dates, self.dates_held, axis=1)
        self.dates[:, start : self.dates_held] = np.array(spans, np.int32).reshape(-1, 3).T
