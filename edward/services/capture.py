"""Taking lines in: telling new from known, and committing them before anything is learned."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from edward.engine.change import Change
from edward.engine.engine import Engine, Outdated
from edward.engine.view import View
from edward.errors import Conflict
from edward.importers.masking import MASK, is_agent_text, mask_secrets
from edward.ingest.mood import relaxed
from edward.ingest.reader import Reader
from edward.model import Head, Line
from edward.replies.lines import Captured, vad_reply
from edward.requests.events import Event
from edward.requests.lines import Capture


class Batch:
    """Some events, sorted by what a mind already knows of each id."""

    def __init__(self, events: Sequence[Event], now: datetime, import_id: str | None) -> None:
        self._events, self._import_id = events, import_id
        self.lines = [event.line(now, import_id) for event in events]
        self._read: set[int] = set()  # places in `lines`

    def sort(self, view: View) -> None:
        view.check_model()
        self.new: dict[str, int] = {}  # the place of each line to store, by id
        self.revised: list[Line] = []  # the lines that some of them replace
        self.conflicts: list[str] = []
        self.forgotten: list[str] = []
        self.duplicates = 0
        for place, (line, event) in enumerate(zip(self.lines, self._events, strict=True)):
            known = self.lines[self.new[line.id]] if line.id in self.new else view.line(line.id)
            if not line.text:
                # It was nothing but a block of memory.
                self.duplicates += 1
            elif known is None and view.was_forgotten(line.id):
                self.forgotten.append(line.id)
            elif known is None:
                self.new[line.id] = place
            elif known.text == line.text or view.was_forgotten(line.id, line.text):
                # The second is a text that the user has edited since.
                self.duplicates += 1
            elif event.revise and line.id not in self.new:
                self.new[line.id] = place
                self.revised.append(known)
            else:
                self.conflicts.append(line.id)
        if self.conflicts and self._import_id is None:
            raise Conflict(
                f"The id {self.conflicts[0]!r} is already known with other text, so nothing was stored;"
                " send this text with another id."
            )

    def read(self, reader: Reader) -> None:
        """Embedding is the costly part, so only new lines are read, and each of them once."""
        unread = [place for place in self.new.values() if place not in self._read]
        for place, line in zip(unread, reader.read([self.lines[place] for place in unread]), strict=True):
            given = self._events[place].vad
            self.lines[place] = replace(line, given_vad=given.over(line.vad)) if given else line
        self._read.update(unread)

    def to_append(self, view: View) -> list[Line]:
        lines = self._sorted_again(view)
        if self.revised:
            raise Outdated
        return list(lines.values())

    def revise(self, change: Change) -> Head:
        lines = self._sorted_again(change.view)
        lines |= {old.id: revision_of(old, lines[old.id]) for old in self.revised}
        if lines:
            change.replace(self.revised, list(lines.values()))
        return change.head

    def _sorted_again(self, view: View) -> dict[str, Line]:
        """Another writer may have come between the reading and the commit."""
        self.sort(view)
        if not self._read.issuperset(self.new.values()):
            raise Outdated
        return {line_id: self.lines[place] for line_id, place in self.new.items()}


class CaptureService:
    def __init__(self, engine: Engine, reader: Reader) -> None:
        self._engine, self._reader = engine, reader

    def capture(self, request: Capture) -> Captured:
        said = [event for event in request.events if event.text]
        reply = self.store(request.mind, said)
        if skipped := len(request.events) - len(said):
            reply["skipped"] = skipped
        return reply

    def store(self, name: str, events: Sequence[Event], import_id: str | None = None) -> Captured:
        """Stores events in a mind. In an import a conflict is reported, and the others go in."""
        engine = self._engine
        batch, head = Batch(events, engine.now(), import_id), None
        with engine.learner.giving_way(name, len(events)):
            while head is None:
                with engine.read(name) as view:
                    batch.sort(view)
                batch.read(self._reader)
                with suppress(Outdated):
                    if batch.revised:
                        head = engine.write(name, batch.revise)
                    else:
                        head = engine.append(view, batch.to_append)
        reply: Captured = {
            "stored": len(batch.new),
            "duplicates": batch.duplicates,
            "ids": [line.id for line in batch.lines],
            "mood": vad_reply(relaxed(head.mood, engine.clock(), engine.settings)),
            "revision": head.revision,
        }
        if batch.forgotten:
            reply["forgotten"] = batch.forgotten
        if batch.revised:
            reply["revised"] = [line.id for line in batch.revised]
        if batch.conflicts:
            reply["conflicts"] = batch.conflicts
        return reply


def revision_of(old: Line, new: Line) -> Line:
    """`new` in the place of `old`, whose text it keeps as an earlier one."""
    new = replace(new, import_id=old.import_id, pinned=old.pinned, uses=old.uses, first_seq=old.first_seq)
    # A note that is saved as it is typed would otherwise keep a copy for each few words.
    earlier = [*(text for text in old.earlier if not old.text.startswith(text)), old.text]
    if is_agent_text(new.source, new.speaker) or MASK in new.text:
        earlier = list(map(mask_secrets, earlier))
    return replace(new, earlier=tuple(text for text in earlier if text != new.text))
