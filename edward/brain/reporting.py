"""How a mind stands: its counts and mood, and its last ingest."""

from edward.brain.core import Core
from edward.brain.requests import Request
from edward.brain.showing import vad_reply
from edward.ingest.lesson import Scope
from edward.ingest.mood import relaxed
from edward.replies.lines import Ingested, Snapshot, Status


class Reporting(Core):
    def status(self, request: Request) -> Status:
        """Counts, the mood now, and how many lines wait to be learned."""
        with self.reading(request.mind) as mind:
            head, pending = mind.head, mind.pending
            lines, moments = len(mind.timeline.lines), len(mind.timeline.moments)
        [counts] = self.graph.run("minds/count", mind=head.uid)
        resting = head.lived_at is None or self.clock() - head.lived_at > mind.timeline.gap
        return {
            "mind": head.name,
            "lines": lines,
            "pending": pending,
            "moments": moments,
            "concepts": counts["concepts"],
            "synapses": counts["synapses"],
            "chain_next": counts["chain_next"],
            "revision": head.revision,
            "mood": vad_reply(relaxed(head.mood, self.clock(), self.settings)),
            "working_memory": [] if resting else self.working.read(head.uid, "working") or [],
            "active_moments": [] if resting else self.working.read(head.uid, "moments") or [],
        }

    def snapshot(self, request: Request) -> Snapshot:
        """The last ingest: its tokens, bundle, each VAD on the way, salience, and the edges it changed."""
        mind = self.learned(request.mind)
        last: Ingested | None = self.working.read(mind.uid, "snapshot")
        with mind.lock:
            row = mind.timeline.rows.get(last["id"]) if last else None
            scope = Scope()
            for taught in mind.taught([] if row is None else [row]):
                scope.include(taught, self.settings)
        [edges] = self.graph.run(
            "concepts/edges",
            mind=mind.uid,
            scope=scope.parameters(),
            seq=last["seq"] if last else 0,
        )
        return {
            "revision": mind.head.revision,
            "pending": mind.pending,
            "last": None if row is None else last,
            "synapses": edges["synapses"],
            "chain_next": edges["chain_next"],
        }
