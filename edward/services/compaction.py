"""Erasure. Neo4j deletes logically, so forgotten text leaves the disk only when the store is filled anew."""

import logging
import math
import time
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryFile

from edward.engine.engine import ERASED, Engine
from edward.errors import Conflict, NotFound, Unavailable
from edward.exports import mind_file
from edward.home import write_private
from edward.memory.fading import DAY
from edward.replies.compaction import Compacted
from edward.requests.admin import Compact
from edward.runtime.servers import Servers
from edward.services.backups import BackupService
from edward.services.exports import ExportService
from edward.services.minds import MindService
from edward.store.copy import Outrun, StoreCopy
from edward.store.dump import load
from edward.store.graph import Graph
from edward.store.schema import migrate

IDLE_SECONDS = 300
RETRY_SECONDS = 3600
ATTEMPTS = 3
COMPACTED = "compacted"  # a file in the store's folder, so it is swapped out with it

log = logging.getLogger(__name__)


class CompactionService:
    def __init__(
        self,
        engine: Engine,
        minds: MindService,
        exports: ExportService,
        backups: BackupService,
        servers: Servers | None,
    ) -> None:
        self._engine, self._servers = engine, servers
        self._minds, self._exports, self._backups = minds, exports, backups
        self._tried_at = -math.inf

    def compact(self, request: Compact) -> Compacted:
        store, servers = self._engine.addresses.own_store, self._servers
        if not (servers and store):
            self._backups.erase_older(text_was_deleted=False)
            raise Conflict(
                "Edward can erase only the Neo4j that it runs itself; for your own, back up every mind,"
                " restore them into a new database, and destroy the old one."
            )
        compacted = self._compact(servers, store)
        # It may hold lines that no backup has, so only a compaction that was asked for deletes it.
        servers.recovery.delete_set_aside()
        return compacted

    def compact_when_idle(self, idle: float = IDLE_SECONDS) -> None:
        """After a delete, at most daily."""
        store, servers, now = self._engine.addresses.own_store, self._servers, self._engine.clock()
        if (
            not (servers and store and (store / ERASED).exists())
            or self._engine.graph.gate.idle_seconds < idle
        ):
            return
        last = float((store / COMPACTED).read_text()) if (store / COMPACTED).exists() else -math.inf
        if abs(now - last) >= DAY and abs(now - self._tried_at) >= RETRY_SECONDS:
            self._tried_at = now
            self._compact(servers, store)

    def _compact(self, servers: Servers, store: Path) -> Compacted:
        before, erased = _bytes_in(store), (store / ERASED).exists()
        with self._engine.failures.watching("compaction"):
            for _ in range(ATTEMPTS - 1):
                with suppress(Outrun):
                    minds = self._replace_store(servers, store)
                    break
            else:
                minds = self._replace_store(servers, store)
            try:
                self._backups.erase_older(erased)
            except Unavailable:
                (store / ERASED).touch()
                raise
        return {"minds": minds, "bytes_before": before, "bytes_after": _bytes_in(store)}

    def _replace_store(self, servers: Servers, store: Path) -> int:
        with servers.spare_neo4j() as spare, closing(Graph(spare)) as target:
            assert spare.own_store
            migrate(target)
            last_erasure = _modified(store / ERASED)
            self._finish_forgetting()
            copy = StoreCopy(self._engine.graph, target, self._check)
            with copy.recording() as uids:
                for name, uid in uids.items():
                    self._copy_mind(name, uid, copy, target)
                with copy.caught_up() as census:
                    held_since = time.monotonic()
                    write_private(spare.own_store / COMPACTED, str(self._engine.clock()))
                    # What was deleted during the copy was deleted from the copy too, and only logically.
                    if _modified(store / ERASED) != last_erasure:
                        (spare.own_store / ERASED).touch()
                    servers.swap_in_spare()
        held = time.monotonic() - held_since
        log.info("Compacted %d nodes and %d edges; the swap took %.1f s", census.nodes, census.edges, held)
        return len(census.minds)

    def _copy_mind(self, name: str, uid: str, copy: StoreCopy, target: Graph) -> None:
        """Through a file, so that the mind is held only while it is read, which is the quicker half."""
        with TemporaryFile(dir=self._engine.addresses.own_store) as spool:
            try:
                self._exports.write_mind(name, spool, while_held=copy.follow)
            except NotFound:
                raise Outrun from None
            head, elements = mind_file.read(spool)
            load(target, uid, head, elements, self._check)
        copy.name(uid, name)

    def _check(self) -> None:
        self._engine.check_running()
        self._engine.check_disk()

    def _finish_forgetting(self) -> None:
        """A forget that was cut off leaves its words in the graph until the learner has caught up."""
        self._minds.purge_discarded()
        for name in self._engine.catalogue.unlearned():
            self._engine.learn(name, most=math.inf)


def _modified(path: Path) -> int | None:
    return path.stat().st_mtime_ns if path.exists() else None


def _bytes_in(folder: Path) -> int:
    total = 0
    for path in folder.rglob("*"):
        # Neo4j deletes old logs as it runs.
        with suppress(FileNotFoundError):
            total += path.stat().st_size
    return total
