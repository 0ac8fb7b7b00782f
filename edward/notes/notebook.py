"""A mind's sessions and notes, kept in step with its lines. All of it is derived, and disposable."""

import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from edward.importers.turns import SOURCE
from edward.memory.timeline import Timeline
from edward.model import ASSISTANT, USER, Line
from edward.notes.exchanges import (
    Exchange,
    Note,
    Turn,
    corrections,
    may_reach_all_projects,
    order,
    written_note,
)


def is_note(line: Line) -> bool:
    """Whether someone stored the line as a note."""
    return line.kind not in ("said", "path")


def is_turn(line: Line) -> bool:
    """Whether it is part of an agent's work. A diary's "never again" is no rule for a repository."""
    return (
        line.kind == "said"
        and line.speaker in (USER, ASSISTANT)
        and bool(line.project or line.source == SOURCE)
    )


@dataclass(frozen=True, eq=False)
class Session:
    """One episode's turns in one project. Their text is read only when a request needs it."""

    turns: list[Turn]
    known: dict[tuple[int, ...], Exchange] = field(default_factory=dict)  # read before, by their rows

    @property
    def last(self) -> Line:
        return self.turns[-1].line

    @cached_property
    def exchanges(self) -> list[Exchange]:
        turns = self.turns
        starts = [place for place, turn in enumerate(turns) if turn.line.speaker == USER]
        found = []
        for start, end in zip(starts, [*starts[1:], len(turns)], strict=False):
            before = turns[start - 1] if start and turns[start - 1].line.speaker == ASSISTANT else None
            rows = tuple(turn.row for turn in turns[start - bool(before) : end])
            found.append(self.known.setdefault(rows, Exchange(turns[start], turns[start + 1 : end], before)))
        return found

    @cached_property
    def notes(self) -> list[Note]:
        return [note for exchange in self.exchanges for note in exchange.notes]

    @cached_property
    def notes_for_all(self) -> list[Note]:
        return [
            note
            for exchange in self.exchanges
            if may_reach_all_projects(line := exchange.prompt.line) or corrections(line)
            for note in exchange.notes
            if note.project is None
        ]

    @cached_property
    def doubtful(self) -> list[Note]:
        """Exchanges that are no notes, but may have changed one."""
        quoted = {turn.row for note in self.notes for turn in note.turns}
        others = (
            one for one in self.exchanges if not one.notes and not (one.reply and one.reply.row in quoted)
        )
        return [one.whole for one in others if one.may_change_something]

    def until(self, at: datetime | None) -> "Session":
        if not at or self.last.at <= at:
            return self
        return Session([turn for turn in self.turns if turn.line.at <= at])


class Notebook:
    """Readers share it. The first after a write brings it up to date, while the others wait."""

    def __init__(self) -> None:
        self._following = threading.Lock()
        self._size = self._removed = 0
        self._sessions: dict[tuple[str | None, str], Session] = {}
        self._written: dict[int, Note] = {}

    def follow(self, timeline: Timeline) -> None:
        with self._following:
            if (removed := timeline.size - len(timeline.lines)) != self._removed:
                self._drop_removed(timeline)
            rows = range(self._size, timeline.size)
            self._add(Turn(row, timeline.lines[row]) for row in rows if row in timeline.lines)
            self._size, self._removed = timeline.size, removed

    def sessions(self, at: datetime | None) -> Iterator[Session]:
        return (seen for session in self._sessions.values() if (seen := session.until(at)).turns)

    def written(self, at: datetime | None) -> Iterator[Note]:
        return (note for note in self._written.values() if not at or note.line.at <= at)

    def _add(self, turns: Iterable[Turn]) -> None:
        added: dict[tuple[str | None, str], list[Turn]] = {}
        for turn in turns:
            if is_note(turn.line):
                self._written[turn.row] = written_note(turn)
            elif is_turn(turn.line):
                added.setdefault((turn.line.project, turn.line.stream), []).append(turn)
        for key, new in added.items():
            old = self._sessions.get(key, Session([]))
            self._sessions[key] = Session(
                sorted(old.turns + new, key=lambda turn: order(turn.line)), old.known
            )

    def _drop_removed(self, timeline: Timeline) -> None:
        self._written = {row: note for row, note in self._written.items() if row in timeline.lines}
        for key, session in list(self._sessions.items()):
            if not (kept := [turn for turn in session.turns if turn.row in timeline.lines]):
                del self._sessions[key]
            elif len(kept) < len(session.turns):
                self._sessions[key] = Session(kept)
