"""Taking lines in: telling new from known, and committing them before anything is learned."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Annotated

from pydantic import Field

from edward import limits
from edward.access import Action
from edward.brain.change import Change
from edward.brain.core import Core
from edward.brain.events import Event
from edward.brain.keeping import commit, merges_moments
from edward.brain.mind import Mind
from edward.brain.requests import Request
from edward.brain.showing import vad_reply
from edward.errors import Conflict
from edward.ingest.mood import relaxed
from edward.ingest.pipeline import Ingest, prepare
from edward.model import Line
from edward.replies.lines import Captured, Ingested
from edward.store.graph import Interrupted

SNAPSHOT_CHARS = 2000


class Capture(Request):
    events: Annotated[list[Event], Field(min_length=1, max_length=limits.BATCH_EVENTS)]

    def also_needs(self) -> tuple[Action, ...]:
        return ("edit",) if any(event.revise for event in self.events) else ()


@dataclass(slots=True)
class Sorted:
    """A batch, sorted by what the mind already knows of each id."""

    new: dict[str, Line] = field(default_factory=dict)
    places: dict[str, int] = field(default_factory=dict)  # where each of `new` stands in the batch
    revised: list[Line] = field(default_factory=list)  # the lines that some of `new` replace
    conflicts: list[str] = field(default_factory=list)
    forgotten: list[str] = field(default_factory=list)
    duplicates: int = 0


class Capturing(Core):
    def capture(self, request: Capture) -> Captured:
        """Stores lines, all or none. They can be recalled when this returns, and are learned soon after."""
        return self.take(request.mind, request.events)

    def take(self, name: str, events: Sequence[Event], import_id: str | None = None) -> Captured:
        """As `capture`. In an import a conflict is reported, and the other events go in."""
        self.check_disk()
        now = self.now()
        lines = [event.line(now, import_id) for event in events]
        read: dict[int, Line] = {}

        def sort(mind: Mind) -> Sorted:
            self.check_model(mind)
            self.check_not_rebuilding(mind)
            with mind.lock:
                batch = _sort(mind, lines, events)
            if batch.conflicts and import_id is None:
                raise Conflict(
                    f"The id {batch.conflicts[0]!r} is already known with other text, so nothing was stored;"
                    " send this text with another id."
                )
            # Embedding is the costly part, so only new lines are read, and each of them once.
            unread = [place for place in batch.places.values() if place not in read]
            for place, line in zip(unread, self.reader.read([lines[place] for place in unread]), strict=True):
                given = events[place].vad
                read[place] = replace(line, given_vad=given.over(line.vad)) if given else line
            batch.new = {line_id: read[place] for line_id, place in batch.places.items()}
            return batch

        def attempt() -> tuple[Mind, Sorted]:
            sort(mind := self.minds.get(name))
            mind = mind if mind.exists else self.minds.get_or_create(name)
            with mind.writing:
                batch = sort(mind)
                if not batch.new or (
                    not batch.revised and self._keep_at_once(mind, list(batch.new.values()))
                ):
                    return mind, batch
                if not batch.revised:
                    return mind, self._keep_in_turn(mind, sort)
            return self.change(name, lambda change: (change.mind, self._revise(change, sort(change.mind))))

        with self.learner.giving_way(name, len(lines)):
            mind, batch = self.graph.persist(attempt)
        self.learner.wake(mind)
        reply: Captured = {
            "stored": len(batch.new),
            "duplicates": batch.duplicates,
            "ids": [line.id for line in lines],
            "mood": vad_reply(relaxed(mind.head.mood, self.clock(), self.settings)),
            "revision": mind.head.revision,
        }
        if batch.forgotten:
            reply["forgotten"] = batch.forgotten
        if batch.revised:
            reply["revised"] = [line.id for line in batch.revised]
        if batch.conflicts:
            reply["conflicts"] = batch.conflicts
        return reply

    def _revise(self, change: Change, batch: Sorted) -> Sorted:
        for old in batch.revised:
            new = replace(batch.new[old.id], import_id=old.import_id, pinned=old.pinned, uses=old.uses)
            batch.new[old.id] = replace(new, earlier=(*old.earlier, old.text), first_seq=old.first_seq)
        if batch.revised:
            change.drop(batch.revised)
        if batch.new:
            change.keep(list(batch.new.values()), self.clock())
        return batch

    def _keep_at_once(self, mind: Mind, lines: list[Line]) -> bool:
        """The usual way: one round trip, which stores nothing if another daemon wrote first."""
        ingest = self._prepare(mind, lines)
        if merges_moments(ingest) or not commit(self.graph, ingest, mind.head.revision, self.settings):
            return False
        self._kept(mind, ingest)
        return True

    def _keep_in_turn(self, mind: Mind, sort: Callable[[Mind], Sorted]) -> Sorted:
        """Waits for the mind's lock, so that a busy daemon cannot shut this one out."""
        with self.graph.transaction() as transaction:
            self.lock(mind, transaction, learning=False)
            batch = sort(mind)
            if batch.revised:
                raise Interrupted("Another daemon keeps changing these lines; try again.")
            if not batch.new:
                return batch
            ingest = self._prepare(mind, list(batch.new.values()))
            commit(transaction, ingest, mind.head.revision, self.settings)
        self._kept(mind, ingest)
        return batch

    def _prepare(self, mind: Mind, lines: Sequence[Line]) -> Ingest:
        with mind.lock:
            head = replace(mind.head, revision=mind.head.revision + 1)
            return prepare(lines, head, mind.concepts, mind.timeline, self.clock(), self.settings)

    def _kept(self, mind: Mind, ingest: Ingest) -> None:
        """Step 10, once the index has the lines."""
        heard = list(ingest.heard.values())
        snapshot = self._snapshot(ingest)
        live = [token for one in heard if one.moves_mood for token in one.line.reading.tokens]
        with mind.lock:
            mind.add([one.line for one in heard])
            mind.head = ingest.head
            latest = dict.fromkeys(reversed([*mind.working, *live]))
            mind.working = tuple(reversed(list(latest)[: self.settings.WORKING_MEMORY_TOKENS]))
        self.minds.publish(mind, {"snapshot": snapshot, **({"working": mind.working} if live else {})})

    def _snapshot(self, ingest: Ingest) -> Ingested:
        heard = next(reversed(ingest.heard.values()))
        line, bundle, settings = heard.line, heard.bundle, self.settings
        joining = next(joining for joining in ingest.joinings if any(one is line for one in joining.lines))
        was_memory = any(moment.summary.is_memory(settings) for moment in joining.merges)
        vads = {part.name: getattr(heard.feeling, part.name) for part in fields(heard.feeling)}
        return {
            "id": line.id,
            "seq": line.seq,
            "text": line.text[:SNAPSHOT_CHARS],
            "tokens": list(line.reading.tokens),
            "bundle": {
                "concepts": bundle.seeds,
                "neighbours": bundle.neighbours,
                "predicted": bundle.predicted,
                "moments": [moment.id for moment in bundle.moments],
            },
            "vad": {step: vad and vad_reply(vad) for step, vad in vads.items()},
            "moved_mood": heard.moves_mood,
            "salience": line.salience,
            "gain": settings.SYNAPSE_BASE_DELTA * line.salience,
            "moment": joining.summary.id,
            "became_memory": joining.summary.is_memory(settings) and not was_memory,
        }


def _sort(mind: Mind, lines: Sequence[Line], events: Sequence[Event]) -> Sorted:
    batch = Sorted()
    for place, (line, event) in enumerate(zip(lines, events, strict=True)):
        known = batch.new.get(line.id) or mind.timeline.line(line.id)
        if not line.text:
            # It was nothing but a block of memory.
            batch.duplicates += 1
        elif known is None and mind.forgotten and mind.seal(line.id) in mind.forgotten:
            batch.forgotten.append(line.id)
        elif known is None:
            batch.new[line.id], batch.places[line.id] = line, place
        elif known.text == line.text or mind.seal(line.id, line.text) in mind.forgotten:
            # The second is a text that the user has edited since.
            batch.duplicates += 1
        elif event.revise and line.id not in batch.new:
            batch.new[line.id], batch.places[line.id] = line, place
            batch.revised.append(known)
        else:
            batch.conflicts.append(line.id)
    return batch
