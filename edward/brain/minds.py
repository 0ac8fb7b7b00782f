"""The minds in memory: loading them, keeping them in step with Neo4j, and letting them go."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

from edward.brain.mind import Mind
from edward.config import Settings
from edward.memory.concepts import Concept
from edward.model import Head, Progress
from edward.store.graph import Graph, Runner
from edward.store.rows import head_from, head_properties, line_from, progress_from, progress_properties
from edward.store.working import WorkingMemory
from edward.version import FORMAT

ACTIVE_MOMENTS = 16
TRIM_EVERY_SHARE = 0.05


class Minds:
    def __init__(
        self, graph: Graph, working: WorkingMemory, settings: Settings, clock: Callable[[], float]
    ) -> None:
        self._graph, self._working, self._settings, self._clock = graph, working, settings, clock
        self._held: OrderedDict[str, Mind] = OrderedDict()  # the one used longest ago first
        self._loading: WeakValueDictionary[str, threading.RLock] = WeakValueDictionary()
        self._loaded_bytes = 0  # since the last trim
        self._lock = threading.Lock()

    def held(self) -> list[Mind]:
        with self._lock:
            return list(self._held.values())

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

    def get_or_create(self, name: str) -> Mind:
        while not (mind := self.get(name)).exists:
            self._graph.run("minds/create", **self.new(name))
        return mind

    def new(self, name: str) -> dict[str, Any]:
        """The parameters that create a mind."""
        head = Head(
            name,
            uid=secrets.token_hex(8),
            revision=1,
            moment_gap=self._settings.MOMENT_GAP,
            model=self._settings.embedding,
            secret=secrets.token_hex(16),
        )
        return {"head": head_properties(head), "progress": progress_properties(Progress()), "format": FORMAT}

    def catch_up(self, mind: Mind) -> None:
        """Takes in what other daemons wrote, or retires the mind if its name now means another."""
        with mind.writing:
            found = self._find(mind.head.name)
            if not found or found[0].uid != mind.uid or found[0].rebuilt != mind.head.rebuilt:
                self.retire(mind)
                return
            head, progress = found
            if head.revision > mind.head.revision:
                self._take_lines(mind, head)
            self.take_graph(mind, progress, self._graph)
            self.publish(mind)

    def take_graph(self, mind: Mind, progress: Progress, runner: Runner) -> None:
        """Takes in the Concepts that changed up to `progress`."""
        known = mind.progress.version
        if progress.version <= known:
            return
        versions = runner.run("concepts/since", mind=mind.uid, version=known)
        changed = [Concept.from_row(row) for _, rows in versions for row in rows]
        dropped = progress.dropped > known > 0
        names = runner.run("concepts/names", mind=mind.uid)[0][0] if dropped else None
        with mind.lock:
            if progress.version > mind.progress.version:
                mind.concepts.take(changed)
                if names is not None:
                    mind.concepts.drop(mind.concepts.by_name.keys() - names)
                mind.progress = progress

    def publish(self, mind: Mind, state: Mapping[str, Any] | None = None) -> None:
        """Tells Redis the mind's revision, with the mood and Moments that go with it."""
        with mind.lock:
            head, timeline, now = mind.head, mind.timeline, self._clock()
            latest = range(max(timeline.size - ACTIVE_MOMENTS, 0), timeline.size)
            moments = {timeline.moment(row) for row in latest if row in timeline.lines}
            active = [one.id for one in moments if abs(now - one.summary.end.timestamp()) <= timeline.gap]
        present = {"mood": head.mood.vad._asdict(), "last_ingest": head.lived_at, "moments": sorted(active)}
        self._working.publish(head, mind.progress, present | dict(state or {}))

    def retire(self, mind: Mind) -> None:
        mind.retired = True
        with self._lock:
            if self._held.get(mind.head.name) is mind:
                del self._held[mind.head.name]

    def trim(self) -> None:
        """Lets the minds used longest ago go, until the rest fit in memory. The latest always stays."""
        held, self._loaded_bytes = self.held(), 0
        over = sum(mind.nbytes for mind in held) - self._settings.INDEX_MEMORY_MB * 2**20
        # The learner would only load again a mind that it has yet to learn, so those go last.
        for mind in sorted(held[:-1], key=lambda mind: mind.pending > 0):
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

    def _find(self, name: str) -> tuple[Head, Progress] | None:
        found = self._graph.run("minds/find", name=name)
        return (head_from(found[0]["head"]), progress_from(found[0]["progress"])) if found else None

    def _load(self, name: str) -> Mind:
        with self._lock:
            loading = self._loading.setdefault(name, threading.RLock())
        with loading:
            if (mind := self._held.get(name)) and not mind.retired:
                return mind
            if not (found := self._find(name)):
                return Mind(Head(name), self._settings)
            head, progress = found
            mind = Mind(replace(head, revision=0), self._settings)
            self._take_lines(mind, head)
            self.take_graph(mind, progress, self._graph)
            self.publish(mind)
            with self._lock:
                self._held[name] = mind
                self._loaded_bytes += mind.nbytes
        # Adding up thousands of minds takes longer than loading a small one.
        if self._loaded_bytes > self._settings.INDEX_MEMORY_MB * 2**20 * TRIM_EVERY_SHARE:
            self.trim()
        return mind

    def _take_lines(self, mind: Mind, head: Head) -> None:
        known, graph = mind.head.revision, self._graph
        lines = graph.persist(
            lambda: [line_from(row[0]) for row in graph.stream("lines/since", mind=mind.uid, revision=known)]
        )
        remaining = (
            graph.run("lines/remaining", mind=mind.uid, with_ids=known > 0) if head.erased > known else []
        )
        facts = graph.run("facts/authored", mind=mind.uid) if head.authored > known else None
        with mind.lock:
            if facts is not None:
                mind.authored = [row[0] for row in facts]
            for ids, hashes, aliases in remaining:
                rows = mind.timeline.rows
                mind.remove([rows[gone] for gone in rows.keys() - ids])
                mind.forgotten, mind.concepts.aliases = frozenset(hashes), dict(aliases)
            mind.add(sorted({line.id: line for line in lines}.values(), key=lambda line: line.seq))
            mind.working = () if head.lost > known else mind.working
            mind.head = head
