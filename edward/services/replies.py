"""Lines as replies give them."""

from collections.abc import Iterable

from edward.engine.view import View
from edward.memory.timeline import Timeline
from edward.model import Line
from edward.replies.imports import OfferedLine
from edward.replies.lines import LineList, LineReply, vad_reply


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


def lines_reply(view: View, rows: Iterable[int], total: int) -> LineList:
    lines = [line_reply(view.timeline, row) for row in rows]
    return {"lines": lines, "total": total, "revision": view.head.revision}


def source_lines(view: View, ids: Iterable[str]) -> list[LineReply]:
    return [line_reply(view.timeline, row) for row in map(view.row, ids) if row is not None]


def offered_line(line: Line) -> OfferedLine:
    title = line.metadata.get("title")
    return {"id": line.id, "at": line.when, "title": title and str(title), "text": line.text[:200]}
