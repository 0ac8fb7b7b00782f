"""Listing lines and Moments."""

import math
from collections import Counter
from heapq import nlargest
from typing import Annotated, Any

from pydantic import Field

from edward.brain.core import Core
from edward.brain.mind import Mind
from edward.brain.requests import Limit, Name, Period
from edward.brain.selecting import Selection, moment_named, select, within
from edward.brain.showing import line_reply, vad_reply
from edward.memory.fading import moment_state
from edward.memory.specificity import specificity
from edward.memory.timeline import Moment
from edward.replies.lines import LineList, MomentList, MomentReply

Offset = Annotated[int, Field(ge=0, le=2**31)]
OPENING_CHARS = 240
NAMES_SHOWN = 6
LINES_SAMPLED = 200


class ListLines(Selection):
    limit: Limit = 50
    offset: Offset = 0
    oldest_first: bool = False


class ListMoments(Period):
    id: Name | None = None
    memories: bool = False
    """Only those that have become a Memory."""
    limit: Limit = 20
    offset: Offset = 0


class Browsing(Core):
    def lines(self, request: ListLines) -> LineList:
        """Lines, the latest first."""
        with self.reading(request.mind) as mind:
            timeline = mind.timeline
            rows = select(mind, request, self.now())
            rows.sort(
                key=lambda row: (timeline.lines[row].at, timeline.lines[row].first_seq),
                reverse=not request.oldest_first,
            )
            page = [line_reply(timeline, row) for row in rows[request.offset :][: request.limit]]
            return {"lines": page, "total": len(rows), "revision": mind.head.revision}

    def moments(self, request: ListMoments) -> MomentList:
        """Moments, the latest first."""
        with self.reading(request.mind) as mind:
            lines = mind.timeline.lines
            found = [moment_named(mind, request.id)] if request.id else list(mind.timeline.moments.values())
            if request.since or request.until:
                inside = within(request, self.now())
                found = [one for one in found if any(inside(lines[row]) for row in one.rows)]
            if request.memories:
                found = [one for one in found if one.summary.is_memory(self.settings)]
            page = nlargest(
                request.offset + request.limit, found, key=lambda one: (one.summary.start, one.id)
            )
        return {
            "moments": self.describe_moments(mind, page[request.offset :]),
            "total": len(found),
            "revision": mind.head.revision,
        }

    def describe_moments(self, mind: Mind, moments: list[Moment]) -> list[MomentReply]:
        stored = {
            row["id"]: row
            for row in self.graph.run("moments/read", mind=mind.uid, ids=[one.id for one in moments])
        }
        with mind.lock:
            standing = (one for one in moments if one.id in stored and one.number in mind.timeline.moments)
            return [self._moment_reply(mind, one, stored[one.id]) for one in standing]

    def _moment_reply(self, mind: Mind, moment: Moment, stored: Any) -> MomentReply:
        summary = moment.summary
        sample = mind.taught(moment.rows[:LINES_SAMPLED])
        first, last = (mind.timeline.lines[row] for row in (moment.rows[0], moment.rows[-1]))
        heard = Counter(name for taught in sample for name in dict.fromkeys(taught.names))

        def weight(name: str) -> float:
            share = heard[name] / len(mind.concepts.rows(name))
            return math.sqrt(share) * specificity(name, mind.concepts, mind.timeline)

        idle = self.lived(mind) - max(summary.lived, stored["used"])
        return {
            "id": moment.id,
            "start": first.when,
            "end": last.when,
            "size": summary.lines,
            "speakers": list(dict.fromkeys(taught.line.speaker for taught in sample)),
            "opening": first.text[:OPENING_CHARS],
            "concepts": nlargest(NAMES_SHOWN, heard, key=weight),
            "vad": vad_reply(summary.vad),
            "salience": summary.salience,
            "state": moment_state(idle, stored["memory"], summary.pinned, self.settings),
            "memory": stored["memory"],
            "pinned": summary.pinned,
            "recall_context": stored["recall_context"] or "",
        }
