"""The minds in memory: loading them, keeping them in step with Neo4j, and letting them go."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

from edward.config import Settings
from edward.engine.mind import Mind
from edward.ingest.versions import VERSIONS
from edward.memory.index import Outline
from edward.model import Head, Progress
from edward.store.graph import Graph, Runner
from edward.store.mind_store import MindStore
from edward.store.minds import Catalogue
from edward.store.working import WorkingMemory

ACTIVE_MOMENTS = 16
IN_USE = 16  # about how many of the latest minds requests may still be working on
TRIM_EVERY_SHARE = 0.05


class Minds:
    def __init__(
        self, graph: Graph, working: WorkingMemory, settings: Settings, clock: Callable[[], float]
    ) -> None:
        self._graph, self._working, self._settings, self._clock = graph, working, settings, clock
        self._catalogue = Catalogue(graph)
        self._held: OrderedDict[str, Mind] = OrderedDict()  # the one used longest ago first
        self._loading: WeakValueDictionary[str, threading.RLock] = WeakValueDictionary()
        self._loaded_bytes = 0  # since the last trim
        self._lock = threading.Lock()

    def held(self) -> list[Mind]:
        with self._lock:
            return list(self._held.values())

    def in_memory(self, name: str) -> Mind | None:
        """It may lag behind another daemon's writes."""
        return self._held.get(name)

    @property
    def loading(self) -> bool:
        return bool(self._loading)

    def get(self, name: str) -> Mind:
        """The mind as of its last acknowledged write. One that does not exist is empty, and is not made."""
        with self._lock:
            if mind := self._held.get(name):
                self._held.move_to_end(name)
        if mind and not mind.retired:
            self._keep_up(mind)
        return mind if mind and not mind.retired else self._load(name)

    def outline(self, name: str) -> Outline:
        """For embedding a query before the mind is locked."""
        return (self.in_memory(name) or self.get(name)).index.outline

    def get_or_create(self, name: str) -> Mind:
        while not (mind := self.get(name)).exists:
            self._catalogue.create(self.new_head(name))
        return mind

    def new_head(self, name: str) -> Head:
        return Head(
            name,
            uid=secrets.token_hex(8),
            revision=1,
            moment_gap=self._settings.MOMENT_GAP,
            model=self._settings.embedding,
            versions=VERSIONS,
            secret=secrets.token_hex(16),
        )

    def store(self, uid: str, runner: Runner | None = None) -> MindStore:
        return MindStore(runner or self._graph, uid, self._settings)

    def catch_up(self, mind: Mind) -> None:
        """Takes in what other daemons wrote, or retires the mind if its name now means another."""
        with mind.locks.writing():
            found = self._catalogue.find(mind.head.name)
            if not found or found[0].uid != mind.uid or found[0].rebuilt != mind.head.rebuilt:
                self.retire(mind)
                return
            head, progress = found
            if head.revision > mind.head.revision:
                self._take_lines(mind, head)
            self.take_graph(mind, progress)
            self.publish(mind)

    def take_graph(self, mind: Mind, progress: Progress, runner: Runner | None = None) -> None:
        """Takes in the Concepts that changed up to `progress`."""
        known = mind.progress.version
        if progress.version <= known:
            return
        stored = self.store(mind.uid, runner).concepts
        changed = stored.since(known)
        names = stored.names() if progress.dropped > known > 0 else None
        with mind.locks.altering():
            if progress.version > mind.progress.version:
                mind.concepts.update(changed)
                if names is not None:
                    mind.concepts.drop(mind.concepts.by_name.keys() - names)
                mind.progress = progress

    def publish(self, mind: Mind, state: Mapping[str, Any] | None = None) -> None:
        """Tells Redis the mind's revision, with the mood and Moments that go with it."""
        with mind.locks.reading():
            head, timeline, now = mind.head, mind.timeline, self._clock()
            latest = range(max(timeline.size - ACTIVE_MOMENTS, 0), timeline.size)
            moments = {timeline.moment(row) for row in latest if row in timeline.lines}
            active = [one.id for one in moments if abs(now - one.summary.end.timestamp()) <= timeline.gap]
        present = {"mood": head.mood.vad._asdict(), "last_ingest": head.lived_at, "moments": sorted(active)}
        self._working.publish(head, mind.progress, present | dict(state or {}))

    def reload(self, mind: Mind) -> None:
        """Loads a mind anew. The copy in memory serves requests until the new one is ready."""
        self._load(mind.head.name, replacing=mind)
        self.retire(mind)

    def retire(self, mind: Mind) -> None:
        mind.retired = True
        with self._lock:
            if self._held.get(mind.head.name) is mind:
                del self._held[mind.head.name]

    def refresh(self) -> None:
        """Takes in what was written and deleted elsewhere, also for the minds that no request asks for."""
        for mind in self.held():
            self._keep_up(mind)
        self.trim()

    def trim(self) -> None:
        """Lets the minds used longest ago go, until the rest fit in memory. The latest always stays."""
        held, self._loaded_bytes = self.held(), 0
        over = sum(mind.nbytes for mind in held) - self._settings.INDEX_MEMORY_MB * 2**20
        # A request or the learner would only load again a mind that it has not done with, so those go last.
        in_use = set(held[-IN_USE:])
        for mind in sorted(held[:-1], key=lambda mind: (mind in in_use, mind.pending > 0)):
            if over <= 0:
                return
            over -= mind.nbytes
            self.retire(mind)

    def _keep_up(self, mind: Mind) -> None:
        own = mind.head.revision, mind.progress.version
        published = self._working.published(mind.uid)
        if published is None or published[0] > mind.head.revision or published[1] > mind.progress.version:
            self.catch_up(mind)
        elif published[0] < own[0]:
            # The write that raised it could not be published, and is now being tried again.
            self.publish(mind)

    def _load(self, name: str, replacing: Mind | None = None) -> Mind:
        with self._lock:
            loading = self._loading.setdefault(name, threading.RLock())
        with loading:
            if (mind := self._held.get(name)) and not mind.retired and mind is not replacing:
                return mind
            if not (found := self._catalogue.find(name)):
                return Mind(Head(name), self._settings)
            head, progress = found
            mind = Mind(replace(head, revision=0), self._settings)
            self._take_lines(mind, head)
            self.take_graph(mind, progress)
            self.publish(mind)
            if replacing:
                mind.profile()  # Or the first recall would wait for it.
            with self._lock:
                self._held[name] = mind
                self._loaded_bytes += mind.nbytes
        # Adding up thousands of minds takes longer than loading a small one.
        if self._loaded_bytes > self._settings.INDEX_MEMORY_MB * 2**20 * TRIM_EVERY_SHARE:
            self.trim()
        return mind

    def _take_lines(self, mind: Mind, head: Head) -> None:
        known, store = mind.head.revision, self.store(mind.uid)
        lines = self._graph.retry(lambda: store.lines.since(known))
        remaining = store.lines.remaining(with_ids=known > 0) if head.erased > known else None
        rulings = store.facts.rulings() if head.authored > known else mind.rulings
        with mind.locks.altering():
            if remaining:
                rows = mind.timeline.rows
                mind.remove([rows[gone] for gone in rows.keys() - remaining.ids])
                mind.forgotten, mind.concepts.aliases = remaining.forgotten, remaining.aliases
            mind.add(sorted({line.id: line for line in lines}.values(), key=lambda line: line.seq))
            mind.working = () if head.lost > known else mind.working
            mind.head, mind.rulings = head, rulings
