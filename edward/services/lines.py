"""Listing lines and Moments."""

import math
from collections import Counter
from heapq import nlargest

from edward.engine.engine import Engine
from edward.errors import NotFound
from edward.memory.fading import moment_state
from edward.memory.specificity import specificity
from edward.memory.timeline import Moment
from edward.replies.lines import LineList, MomentList, MomentReply, vad_reply
from edward.requests.graph import LinesBehind
from edward.requests.lines import LinesAround, ListLines, ListMoments
from edward.services.highlights import Highlights
from edward.services.replies import lines_reply
from edward.services.selection import select, within

OPENING_CHARS = 240
NAMES_SHOWN = 6
LINES_SAMPLED = 200
LINES_EITHER_SIDE = 2


class LineService:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def lines(self, request: ListLines) -> LineList:
        with self._engine.read(request) as view:
            rows, lines = select(view, request), view.timeline.lines
            rows.sort(key=lambda row: (lines[row].at, lines[row].first_seq), reverse=not request.oldest_first)
            return lines_reply(view, rows[request.offset :][: request.limit], len(rows))

    def lines_behind(self, request: LinesBehind) -> LineList:
        with self._engine.read(request) as view:
            rows = set.intersection(*(set(view.concepts.rows(name)) for name in request.concept))
            latest = nlargest(
                request.offset + request.limit, rows, key=lambda row: (view.timeline.lines[row].at, row)
            )
            return lines_reply(view, latest[request.offset :], len(rows))

    def lines_around(self, request: LinesAround) -> LineList:
        with self._engine.read(request) as view:
            if (row := view.row(request.id)) is None:
                raise NotFound(f"There is no line with the id {request.id!r}.")
            rows = view.moment(row).rows
            place = rows.index(row)
            near = rows[max(place - LINES_EITHER_SIDE, 0) : place + LINES_EITHER_SIDE + 1]
            return lines_reply(view, near, len(rows))

    def moments(self, request: ListMoments) -> MomentList:
        with self._engine.read(request) as view:
            found = [view.moment_named(request.id)] if request.id else view.moments()
            if request.since or request.until:
                inside = within(view, request)
                found = [one for one in found if any(inside(view.timeline.lines[row]) for row in one.rows)]
            highlights = Highlights(view, self._engine.settings)
            if request.memories:
                found = list(filter(highlights.is_memory, found))
            page = nlargest(
                request.offset + request.limit, found, key=lambda one: (one.summary.start, one.id)
            )
            shown = [
                (self._moment_reply(highlights, one), one.summary.lived) for one in page[request.offset :]
            ]
        stored, moments = view.store.moments.read([reply["id"] for reply, _ in shown]), []
        for reply, lived in shown:
            if node := stored.get(reply["id"]):
                if view.is_whole:
                    reply["recall_context"] = node.recall_context or ""
                idle = view.lived - max(lived, node.used)
                reply["state"] = moment_state(idle, reply["memory"], reply["pinned"], self._engine.settings)
                moments.append(reply)
        return {"moments": moments, "total": len(found), "revision": view.head.revision}

    def _moment_reply(self, highlights: Highlights, moment: Moment) -> MomentReply:
        """What memory knows of it. The stored context may name any Concept, so a scope gets none."""
        view = highlights.view
        summary, sample = moment.summary, view.taught(moment.rows[:LINES_SAMPLED])
        first, last = (view.timeline.lines[row] for row in (moment.rows[0], moment.rows[-1]))
        heard = Counter(name for taught in sample for name in dict.fromkeys(taught.names))

        def weight(name: str) -> float:
            share = heard[name] / len(view.concepts.rows(name))
            return math.sqrt(share) * specificity(name, view.concepts, view.timeline)

        return {
            "id": moment.id,
            "start": first.when,
            "end": last.when,
            "size": summary.lines,
            "speakers": list(dict.fromkeys(taught.line.speaker for taught in sample)),
            "title": highlights.title(moment.rows),
            "opening": first.text[:OPENING_CHARS],
            "concepts": nlargest(NAMES_SHOWN, heard, key=weight),
            "vad": vad_reply(summary.vad),
            "salience": summary.salience,
            "state": "active",
            "memory": highlights.is_memory(moment),
            "pinned": summary.pinned,
            "recall_context": "",
        }
