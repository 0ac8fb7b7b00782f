"""Keeps the graph's second labels up to date: Person, Pet, Place and Organisation on Concepts, and Memory."""

from collections.abc import Iterable
from dataclasses import dataclass

from edward.config import Settings
from edward.engine.lease import Lease
from edward.language.names import name_key
from edward.memory.entities import is_someone_else, judge
from edward.memory.prominence import Prominence, standing_out
from edward.store.learning import Settled


@dataclass(slots=True)
class _Written:
    ids: frozenset[str] = frozenset()
    version: int | None = None  # of the graph; it is never reached if the transaction fails


def label_concepts(lease: Lease, settled: Iterable[Settled]) -> None:
    mind, changed = lease.mind, []
    with mind.locks.reading():
        others = (one for one in sorted(mind.index.speakers.lines) if is_someone_else(one, mind.head))
        speakers = {mind.concepts.meant_by(name_key(speaker)): speaker for speaker in others}
        for one in settled:
            verdict = judge(one.name, mind.concepts, mind.timeline, speakers.get(one.name), one.given_kind)
            kind, label = verdict or (None, None)
            if (kind, label) != (one.kind, one.label):
                changed.append((one.name, kind, label))
    if changed:
        lease.store.concepts.label(changed)


def label_memories(lease: Lease, settings: Settings) -> None:
    mind, written = lease.mind, lease.mind.part(_Written)
    if not mind.head.model:
        return
    with mind.locks.reading():
        seen = mind.index.alive
        scores = mind.part(Prominence).scores(mind.index, seen, mind.head, settings)
        ids = frozenset(mind.timeline.moments[one].id for one in standing_out(scores, seen, mind.timeline))
    if ids != written.ids or written.version is None or written.version > mind.progress.version:
        lease.store.moments.stand_out(ids)
        written.ids, written.version = ids, lease.version
