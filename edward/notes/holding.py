"""The notes that a request sees, and which of them still hold."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from typing import NamedTuple, cast

import numpy as np

from edward.memory.index import LineIndex
from edward.models.embedder import Vectors, unit
from edward.notes.changes import LEAST_COSINE, Link, link
from edward.notes.classifier import has_paste
from edward.notes.exchanges import NOTED, Exchange, Note, Turn, order, written_note
from edward.notes.notebook import Notebook
from edward.notes.rules import is_passing
from edward.replies.agents import NoteState

_NEAREST = 40  # the later notes that are compared word by word
_MOST_LATER = 3
_LIKELY = 0.25
_STALE = 0.9
_CLOSE = 0.72  # what it takes for a note of another kind, or a mere turn, to bear on a note


class Later(NamedTuple):
    replacement: Note | None
    unsure: list[Note]  # the closest first
    is_stale: bool = False  # a later decision is so close that it has probably taken over


class Notes:
    """One project's notes and those for all, or every project's. Use it only while the mind is held still."""

    def __init__(
        self, notebook: Notebook, index: LineIndex, project: str | None, at: datetime | None
    ) -> None:
        notebook.follow(index.timeline)
        self._index, self.project = index, project
        self.sessions = []
        found = [note for note in notebook.written(at) if self._sees(note.project)]
        for session in notebook.sessions(at):
            if self._sees(session.last.project):
                self.sessions.append(session)
                found += session.notes
            else:
                found += session.notes_for_all
        self._every = sorted(found, key=lambda note: note.order, reverse=True)
        self._later: dict[Note, Later] = {}

    @cached_property
    def all(self) -> list[Note]:
        """The latest first. A note that was said again is there once, beside any that the user reworded."""
        return [note for note in self._every if note.edited or self._standing[note.identity] is note]

    @cached_property
    def _standing(self) -> dict[tuple[str | None, str], Note]:
        """Of the notes that say the same, the one that was dismissed, or else the latest."""
        dismissed = [note for note in self._every if note.marked == "dismissed"]
        return {note.identity: note for note in (*reversed(self._every), *dismissed)}

    def likely(self) -> list[Note]:
        """The turns that fell just short of being notes, the latest first."""
        turns = (note for note in self._changers if _LIKELY <= note.chance < NOTED)
        own = (note for note in turns if note.project == self.project and not is_passing(note.text))
        return [note for note in own if note.agreed or not has_paste(note.line.text, note.text)]

    def named(self, note_id: str) -> Note | None:
        return next((note for note in self._every if note.id == note_id), None)

    def state(self, note: Note) -> NoteState:
        if note.marked in ("retired", "dismissed"):
            return cast(NoteState, note.marked)
        return "replaced" if self.later(note).replacement else "holds"

    def later(self, note: Note) -> Later:
        if note not in self._later:
            self._later[note] = self._find_later(note)
        return self._later[note]

    def with_later(self, note: Note) -> list[Note]:
        """What to give in a note's place, the latest first: whatever may have changed it, and it if it holds.

        So any opening part of this list is safe to give.
        """
        found: dict[Note, None] = {}
        waiting = [note]
        while waiting:
            if (one := waiting.pop()) not in found and one.marked not in ("retired", "dismissed"):
                found[one] = None
                replacement, unsure, _ = self.later(one)
                waiting += [replacement] if replacement else unsure
        holding = (one for one in found if not self.later(one).replacement)
        return sorted(holding, key=lambda one: one.order, reverse=True)

    def like(self, note: Note) -> list[Note]:
        """The earlier notes that a note may contradict, the closest first."""
        earlier = [one for one in self.all if one.order < note.order and one.marked in ("", "holds")]
        cosines = self._matrix(earlier) @ self._vector(note) if earlier else np.zeros(0)
        links = [
            (link(one.stance, note.stance, cosines[place], self._uses, False), one)
            for place in np.argsort(-cosines)[:_NEAREST]
            if self.later(one := earlier[place]).replacement in (None, note)
        ]
        return [one for (found, _), one in sorted(links, key=lambda pair: pair[0], reverse=True) if found]

    def quoting(self, row: int) -> list[Note]:
        """The notes that rest on a line."""
        found = (note for note in self._every if any(turn.row == row for turn in note.turns))
        return [note if note.edited else self._standing[note.identity] for note in found]

    def led_to_note(self, row: int) -> bool:
        """Whether a line is the question that a proposal answered, which the proposal's note stands for."""
        reply = self._index.timeline.after[row]
        return any(note.agreed and note.turns[1].row == reply for note in self._every)

    def as_note(self, turn: Turn) -> Note:
        """Any line as a note, to ask what came later."""
        for session in self.sessions:
            if session.last.stream == turn.line.stream:
                for exchange in session.exchanges:
                    if any(one.row == turn.row for one in (exchange.prompt, *exchange.replies)):
                        return exchange.whole
        return written_note(turn)

    def said_in(self, episode: str | None) -> set[str]:
        """The ids of a session's turns."""
        own = (session for session in self.sessions if episode and session.last.episode == episode)
        return {turn.line.id for session in own for turn in session.turns}

    def exchanges(self) -> Iterator[Exchange]:
        """The latest first."""
        for session in sorted(self.sessions, key=lambda session: order(session.last), reverse=True):
            yield from reversed(session.exchanges)

    def cosines(self, vector: Vectors) -> list[float]:
        """How near each of `all` is to a query."""
        rows = [[turn.row for turn in note.turns] for note in self.all]
        if not rows:
            return []
        each = self._index.vectors.cosines(np.array([row for some in rows for row in some]), vector)
        starts = np.cumsum([0, *map(len, rows[:-1])])
        return cast(list[float], np.maximum.reduceat(each, starts).tolist())

    def _sees(self, project: str | None) -> bool:
        return self.project is None or project in (None, self.project)

    def _find_later(self, note: Note) -> Later:
        if note.marked or not self._changers:
            return Later(None, [])  # The user has said whether it holds.
        count = sum(other.order > note.order for other in self._changers)
        cosines = self._changer_vectors[:count] @ self._vector(note)
        links = []
        for place in np.argsort(-cosines)[:_NEAREST].tolist():
            other = self._changers[place]
            if cosines[place] < LEAST_COSINE:
                break
            if other.project not in (None, note.project or self.project):
                continue
            found, closeness = link(
                note.stance, other.stance, cosines[place], self._uses, note.kind == "preference"
            )
            is_like = (
                other.chance >= NOTED and other.kind in (note.kind, "preference") and note.kind != "gotcha"
            )
            if found == Link.UNSURE and closeness < _CLOSE and not is_like:
                continue
            # One project's exception does not end a rule for all, and no decision undoes a lesson.
            sure = other.chance >= NOTED and other.project == note.project and note.kind != "gotcha"
            links.append((found if sure else min(found, Link.UNSURE), closeness, other))
        links.sort(key=lambda one: one[:2], reverse=True)
        replacements = [other for found, _, other in links if found == Link.REPLACES]
        if replacements:
            return Later(replacements[0], [])
        is_stale = any(near >= _STALE and other.label == note.kind == "decision" for _, near, other in links)
        return Later(None, [other for found, _, other in links if found][:_MOST_LATER], is_stale)

    @cached_property
    def _changers(self) -> list[Note]:
        """All that can change an earlier note, the latest first."""
        noted = [note for note in self.all if note.marked != "dismissed"]
        doubtful = [note for session in self.sessions for note in session.doubtful]
        return sorted(noted + doubtful, key=lambda note: note.order, reverse=True)

    @cached_property
    def _changer_vectors(self) -> Vectors:
        return self._matrix(self._changers)

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(name for note in self._changers for name in (*note.stance.subject, *note.stance.files))

    def _vector(self, note: Note) -> Vectors:
        vector: Vectors = self._matrix([note])[0]
        return vector

    def _matrix(self, notes: list[Note]) -> Vectors:
        """A note's vector is the mean of its turns', less a bare "yes"."""
        rows = [[turn.row for turn in note.turns[note.agreed :]] for note in notes]
        each = self._index.vectors.openings(np.array([row for some in rows for row in some]))
        return unit(np.add.reduceat(each, np.cumsum([0, *map(len, rows[:-1])])))
