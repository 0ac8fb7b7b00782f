"""Lines and VADs as replies give them."""

from edward.memory.timeline import Timeline
from edward.model import Vad
from edward.replies.lines import LineReply, VadReply


def vad_reply(vad: Vad) -> VadReply:
    return {"valence": vad.valence, "arousal": vad.arousal, "dominance": vad.dominance}


def line_reply(timeline: Timeline, row: int) -> LineReply:
    line = timeline.lines[row]
    return {
        "id": line.id,
        "text": line.text,
        "speaker": line.speaker,
        "at": line.when,
        "moment": timeline.moment(row).id,
        "vad": vad_reply(line.vad),
        "kind": line.kind,
        "project": line.project,
        "pinned": line.pinned,
        "metadata": dict(line.metadata),
    }
