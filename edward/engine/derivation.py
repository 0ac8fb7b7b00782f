"""Derives a mind's data anew from its lines: what an upgrade made stale, or all of it in a rebuild.

Recall and writes go on meanwhile. Each line is stored with the versions that derived it, so work that was cut
off carries on where it stopped.
"""

import math
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from edward.engine.change import Change
from edward.engine.engine import Engine, batches
from edward.engine.jobs import tried_again_later
from edward.errors import Unavailable
from edward.ingest.mood import reappraised
from edward.ingest.reader import Reader
from edward.ingest.versions import VERSIONS, stale_parts
from edward.memory.timeline import Moment
from edward.model import UNREAD, Line

T = TypeVar("T")
BATCH_LINES = 200
RETRY_SECONDS = 60
STALLED_SECONDS = 120  # without progress, after which another daemon's rebuild is taken over
NEEDS_THE_MODEL = frozenset({"vectors", "vad"})
CHANGES_THE_MOOD = frozenset({"vad", "multilingual"})
CHANGES_THE_GRAPH = frozenset({"graph", "vad"})


class Derivation:
    def __init__(self, engine: Engine, reader: Reader) -> None:
        self._engine, self._reader, self._settings = engine, reader, engine.settings
        self._running: WeakValueDictionary[str, threading.RLock] = WeakValueDictionary()
        self._searched = False
        self._started = engine.clock()
        self._failed: dict[str, float] = {}  # when, by the mind's name

    def derive_stale(self) -> None:
        """Takes up every mind that needs it: at first all in the store, and then those in memory."""
        names = [mind.head.name for mind in self._engine.minds.held() if mind.underived]
        if not self._searched:
            names, self._searched = names + self._engine.catalogue.outdated(VERSIONS), True
        for name in dict.fromkeys(names):
            if self._engine.closing.is_set():
                return
            if abs((now := self._engine.clock()) - self._failed.get(name, -math.inf)) < RETRY_SECONDS:
                continue
            self._failed[name] = now
            with tried_again_later("Deriving anew"):
                # A rebuild that has made progress since this daemon started is in other hands.
                if self._engine.minds.get(name).head.rebuilding < max(self._started, now - STALLED_SECONDS):
                    self.derive(name)
                del self._failed[name]

    def rebuild(self, name: str) -> None:
        with self._running.setdefault(name, threading.RLock()):
            self._step(name, self._begin_rebuild)
            self.derive(name)

    def derive(self, name: str) -> None:
        engine = self._engine
        with self._running.setdefault(name, threading.RLock()):
            mind = engine.minds.get(name)
            rebuilding, parts = bool(mind.head.rebuilding), stale_parts(mind.head.versions)
            # A mind of another model waits for `edward rebuild`.
            if not mind.underived or not (rebuilding or mind.head.model == self._settings.embedding):
                return
            # Its stale lines wait for a download, and reading them again would change nothing.
            if not (rebuilding or parts) and self._reader.awaits_model():
                return
            if rebuilding:
                # The settings may have changed again since it began.
                self._step(name, self._begin_rebuild)
            with mind.locks.altering():
                mind.stale.update(mind.timeline.rows if rebuilding else ())
                lines = [line for line in mind.timeline.lines.values() if line.id in mind.stale]
            parts = parts.union(*{stale_parts(line.reading.versions) for line in lines})
            for batch in batches(lines, BATCH_LINES):
                read = self._read(batch, rebuilding or not parts.isdisjoint(NEEDS_THE_MODEL))
                self._step(name, partial(self._write_lines, read))
                mind.stale.difference_update(line.id for line in batch)
            self._step(name, _have_all_reload)
            engine.minds.reload(engine.minds.get(name))
            if rebuilding or not parts.isdisjoint(CHANGES_THE_MOOD):
                self._write_moments(name)
            self._step(name, partial(self._finish, rebuilding or not parts.isdisjoint(CHANGES_THE_GRAPH)))
            if not mind.head.model:
                engine.minds.reload(engine.minds.get(name))

    def _read(self, lines: Sequence[Line], with_model: bool) -> list[Line]:
        read = self._reader.read(lines) if with_model else self._reader.read_words(lines)
        return [
            _with_claims_of(old, reappraised(new, old.vad, self._settings))
            for old, new in zip(lines, read, strict=True)
        ]

    def _write_lines(self, lines: Sequence[Line], change: Change) -> None:
        change.store.lines.write_derived(lines)
        if change.head.rebuilding:
            change.head = replace(change.head, rebuilding=self._engine.clock())

    def _write_moments(self, name: str) -> None:
        mind = self._engine.minds.get(name)
        with mind.locks.reading():
            lines = list(mind.timeline.lines.values())
        for batch in batches(lines, BATCH_LINES):
            self._step(name, partial(_place, batch))
        while self._step(name, lambda change: change.store.moments.delete_some_empty(BATCH_LINES)):
            pass

    def _step(self, name: str, work: Callable[[Change], T]) -> T:
        if self._engine.closing.is_set():
            raise Unavailable("Edward is stopping; this carries on after the next start.")
        return self._engine.write(name, work, rebuilding=True)

    def _begin_rebuild(self, change: Change) -> None:
        head, settings = change.head, self._settings
        change.head = replace(
            head,
            rebuilding=self._engine.clock(),
            model=head.model if head.model == settings.embedding else "",
            moment_gap=head.moment_gap if head.moment_gap == settings.MOMENT_GAP else 0.0,
        )

    def _finish(self, graph: bool, change: Change) -> None:
        change.derive_again(graph)
        head, settings = change.head, self._settings
        change.head = replace(
            head,
            rebuilding=0.0,
            rebuilt=head.rebuilt if head.model else head.revision,
            model=settings.embedding,
            moment_gap=head.moment_gap or settings.MOMENT_GAP,
            versions=VERSIONS,
        )


def _with_claims_of(old: Line, new: Line) -> Line:
    """What a model has read stands, unless the reading of Facts is itself what went stale."""
    kept = (
        old.reading.claims
        and new.reading.claims == UNREAD
        and "facts" not in stale_parts(old.reading.versions)
    )
    return replace(new, reading=replace(new.reading, claims=old.reading.claims)) if kept else new


def _have_all_reload(change: Change) -> None:
    change.head = replace(change.head, rebuilt=change.head.revision)


def _place(lines: Sequence[Line], change: Change) -> None:
    view, groups = change.view, defaultdict[Moment, list[str]](list)
    for line in lines:
        if (row := view.row(line.id)) is not None:
            groups[view.moment(row)].append(line.id)
    change.store.moments.place((moment.summary, ids) for moment, ids in groups.items())
