"""How a mind stands: its counts and mood, and its last ingest."""

import os

from edward.engine.engine import Engine
from edward.memory.lesson import Footprint
from edward.replies.lines import DaemonStatus, Ingested, Snapshot, vad_reply
from edward.requests.admin import ShowStatus
from edward.requests.lines import ShowSnapshot
from edward.runtime.servers import Servers
from edward.services.backups import BackupService


class StatusService:
    def __init__(self, engine: Engine, backups: BackupService, servers: Servers | None) -> None:
        self._engine, self._backups, self._servers = engine, backups, servers

    def status(self, request: ShowStatus) -> DaemonStatus:
        engine = self._engine
        with engine.read(request) as view:
            head, mood = view.head, view.mood
            lines, moments = view.size, {moment.id for moment in view.moments()}
            known = None if view.is_whole else set(view.concepts.by_name)
        counts, backed_up = view.store.mind.counts(), self._backups.last_made()
        resting = head.lived_at is None or engine.clock() - head.lived_at > view.timeline.gap
        words, active = (
            [] if resting else engine.working.read(head.uid, key) or [] for key in ("working", "moments")
        )
        return {
            "mind": head.name,
            "lines": lines,
            "pending": view.pending,
            "unread": view.unread,
            "moments": len(moments),
            "concepts": counts.concepts if known is None else len(known),
            "synapses": counts.synapses,
            "chain_next": counts.chain_next,
            "revision": head.revision,
            "mood": vad_reply(mood),
            "working_memory": [word for word in words if known is None or word in known],
            "active_moments": [moment for moment in active if moment in moments],
            "pids": {"daemon": os.getpid(), **self._servers.pids()} if self._servers else {},
            "backup_age": None if backed_up is None else max(engine.clock() - backed_up, 0.0),
        }

    def snapshot(self, request: ShowSnapshot) -> Snapshot:
        with self._engine.read(request, learned=True) as view:
            uid = view.head.uid
        last: Ingested | None = self._engine.working.read(uid, "snapshot")
        footprint = Footprint()
        with self._engine.read(request) as view:
            if last and (row := view.row(last["id"])) is not None:
                footprint.include(view.taught([row])[0], self._engine.settings)
                if not view.is_whole:
                    # What came to mind came from the whole mind.
                    last["bundle"] = {"concepts": [], "neighbours": {}, "predicted": {}, "moments": []}
            else:
                last = None
        synapses, chains = view.store.concepts.edges(footprint, last["seq"] if last else 0)
        return {
            "revision": view.head.revision,
            "pending": view.pending,
            "last": last,
            "synapses": synapses,
            "chain_next": chains,
        }

    def check_stores(self) -> None:
        """Raises Unavailable, without waiting, unless both servers answer."""
        self._engine.working.ping()
        self._engine.graph.ping()
