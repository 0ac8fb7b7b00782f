"""Every step of an ingest's last line, for `edward snapshot`."""

from dataclasses import fields

from edward.config import Settings
from edward.ingest.pipeline import Ingest
from edward.replies.lines import Ingested, vad_reply

SNAPSHOT_CHARS = 2000


def snapshot(ingest: Ingest, settings: Settings) -> Ingested:
    heard = next(reversed(ingest.heard.values()))
    line, bundle = heard.line, heard.bundle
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
