"""Erasure. Neo4j deletes logically, so forgotten text leaves the disk only when the store is filled anew."""

import logging
import math
from contextlib import closing, suppress
from pathlib import Path

from edward.engine.engine import ERASED, Engine
from edward.errors import Conflict
from edward.home import write_private
from edward.memory.fading import DAY
from edward.replies.compaction import Compacted
from edward.requests.admin import Compact
from edward.runtime.servers import Servers
from edward.services.minds import MindService
from edward.store.copy import copy_store
from edward.store.graph import Graph
from edward.store.schema import migrate

IDLE_SECONDS = 300
RETRY_SECONDS = 3600
PATIENCE_SECONDS = 60
COMPACTED = "compacted"  # a file in the store's folder, so it is swapped out with it

log = logging.getLogger(__name__)


class CompactionService:
    def __init__(self, engine: Engine, minds: MindService, servers: Servers | None) -> None:
        self._engine, self._minds, self._servers = engine, minds, servers
        self._compaction_tried = -math.inf

    def compact(self, request: Compact) -> Compacted:
        return self._compact(yielding=False)

    def compact_when_idle(self, idle: float = IDLE_SECONDS) -> None:
        """At most daily. It gives way to any writer, and tries again later."""
        store, now = self._engine.addresses.own_store, self._engine.clock()
        if not (
            self._servers
            and store
            and (store / ERASED).exists()
            and self._engine.graph.gate.idle_seconds >= idle
        ):
            return
        last = float((store / COMPACTED).read_text()) if (store / COMPACTED).exists() else -math.inf
        if abs(now - last) >= DAY and abs(now - self._compaction_tried) >= RETRY_SECONDS:
            self._compaction_tried = now
            self._compact(yielding=True)

    def _compact(self, yielding: bool) -> Compacted:
        store, gate = self._engine.addresses.own_store, self._engine.graph.gate
        if not (self._servers and store):
            raise Conflict(
                "Edward can erase only the Neo4j that it runs itself; for your own, back up every mind,"
                " restore them into a new database, and destroy the old one."
            )

        def check() -> None:
            self._engine.check_running()
            gate.check()
            self._engine.check_disk()

        before = _bytes_in(store)
        with self._servers.spare_neo4j() as spare, closing(Graph(spare)) as target:
            assert spare.own_store
            migrate(target)
            self._finish_forgetting()
            with gate.closed(PATIENCE_SECONDS, yielding):
                census = copy_store(self._engine.graph, target, check)
                write_private(spare.own_store / COMPACTED, str(self._engine.clock()))
                # A forget that began meanwhile may have left its words in the graph for now.
                if (store / ERASED).exists() and self._engine.catalogue.unlearned():
                    (spare.own_store / ERASED).touch()
                gate.lock()
                self._servers.swap_in_spare()
        log.info("Compacted %d nodes and %d edges", census.nodes, census.edges)
        return {"minds": len(census.minds), "bytes_before": before, "bytes_after": _bytes_in(store)}

    def _finish_forgetting(self) -> None:
        """A forget that was cut off leaves its words in the graph until the learner has caught up."""
        self._minds.purge_discarded()
        for name in self._engine.catalogue.unlearned():
            self._engine.learn(name, most=math.inf)


def _bytes_in(folder: Path) -> int:
    total = 0
    for path in folder.rglob("*"):
        # Neo4j deletes old logs as it runs.
        with suppress(FileNotFoundError):
            total += path.stat().st_size
    return total
