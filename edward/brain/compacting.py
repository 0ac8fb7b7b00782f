"""Erasure. Neo4j deletes logically, so forgotten text leaves the disk only when the store is filled anew."""

import logging
import math
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from edward.brain.minding import Minding
from edward.brain.requests import Shape
from edward.errors import Conflict, Unavailable
from edward.home import write_private
from edward.memory.fading import DAY
from edward.replies.compaction import Compacted
from edward.store.copy import copy_store
from edward.store.graph import Graph
from edward.store.schema import migrate

if TYPE_CHECKING:
    from edward.runtime.servers import Servers

IDLE_SECONDS = 300
RETRY_SECONDS = 3600
PATIENCE_SECONDS = 60
# Both are files in the store's data folder, so they are swapped out with it.
ERASED, COMPACTED = "erased", "compacted"

log = logging.getLogger(__name__)


class Compacting(Minding):
    servers: "Servers | None" = None
    """Set by the daemon that runs this brain's Neo4j."""
    _compaction_tried = -math.inf

    def compact(self, request: Shape) -> Compacted:
        """Erases forgotten text from the disk, for every mind. Writers wait meanwhile, and recall goes on."""
        return self._compact(yielding=False)

    def on_erase(self) -> None:
        super().on_erase()
        if store := self.addresses.own_store:
            (store / ERASED).touch()

    def chores(self) -> list[Callable[[], None]]:
        return [*super().chores(), self.compact_when_idle]

    def compact_when_idle(self, idle: float = IDLE_SECONDS) -> None:
        """At most daily. It gives way to any writer, and tries again later."""
        store, now = self.addresses.own_store, self.clock()
        if not (
            self.servers and store and (store / ERASED).exists() and self.graph.gate.idle_seconds >= idle
        ):
            return
        last = float((store / COMPACTED).read_text()) if (store / COMPACTED).exists() else -math.inf
        if abs(now - last) >= DAY and abs(now - self._compaction_tried) >= RETRY_SECONDS:
            self._compaction_tried = now
            self._compact(yielding=True)

    def _compact(self, yielding: bool) -> Compacted:
        store, gate = self.addresses.own_store, self.graph.gate
        if not (self.servers and store):
            raise Conflict(
                "Edward can erase only the Neo4j that it runs itself; for your own, back up every mind,"
                " restore them into a new database, and destroy the old one."
            )

        def check() -> None:
            if self.closing.is_set():
                raise Unavailable("Edward is stopping; run this again when it is back.")
            gate.check()
            self.check_disk()

        before = _bytes_in(store)
        with self.servers.spare_neo4j() as spare, closing(Graph(spare)) as target:
            assert spare.own_store
            migrate(target)
            self._finish_forgetting()
            with gate.closed(PATIENCE_SECONDS, yielding):
                census = copy_store(self.graph, target, check)
                write_private(spare.own_store / COMPACTED, str(self.clock()))
                # A forget that began meanwhile may have left its words in the graph for now.
                if (store / ERASED).exists() and self.graph.run("minds/behind"):
                    (spare.own_store / ERASED).touch()
                gate.lock()
                self.servers.swap_in_spare()
        log.info("Compacted %d nodes and %d edges", census.nodes, census.edges)
        return {"minds": len(census.minds), "bytes_before": before, "bytes_after": _bytes_in(store)}

    def _finish_forgetting(self) -> None:
        """A forget that was cut off leaves its words in the graph until the learner has caught up."""
        self._purge_discarded()
        for row in self.graph.run("minds/behind"):
            self.learner.finish(self.minds.get(row["name"]), most=math.inf)


def _bytes_in(folder: Path) -> int:
    total = 0
    for path in folder.rglob("*"):
        # Neo4j deletes old logs as it runs.
        with suppress(FileNotFoundError):
            total += path.stat().st_size
    return total
