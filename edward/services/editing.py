"""Changing what a mind holds: forgetting and editing lines, and pinning Moments."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from edward.engine.change import Change
from edward.engine.engine import Engine, Outdated
from edward.engine.view import View
from edward.errors import BadInput, NotFound
from edward.ingest.reader import Reader
from edward.memory.timeline import NONE, Timeline
from edward.model import Line, is_chatter
from edward.replies.lines import Forgotten, LineReply, MomentList
from edward.requests.events import Event
from edward.requests.lines import EditLine, Forget, ListMoments, Pin, Selection
from edward.services.lines import LineService
from edward.services.replies import line_reply
from edward.services.selection import select

LINES_SHOWN = 50


class EditService:
    def __init__(self, engine: Engine, reader: Reader, lines: LineService) -> None:
        self._engine, self._reader, self._lines = engine, reader, lines

    def forget(self, request: Forget) -> Forgotten:
        if not request.model_dump(include=Selection.model_fields.keys() - {"mind"}, exclude_none=True):
            raise BadInput("Say what to forget: ids, a Moment, an import, a time span or a query.")
        with self._engine.read(request.mind) as view:
            timeline, up_to = view.timeline, view.head.seq if request.up_to is None else request.up_to
            rows = [row for row in select(view, request) if timeline.lines[row].seq <= up_to]
            lines = [timeline.lines[row] for row in rows]
            shown = [line_reply(timeline, row) for row in rows[:LINES_SHOWN] if request.only_shows]
            unknown = [id_ for id_ in request.ids or () if id_ not in timeline.rows]
            replies = _replies_to(timeline, rows)
        return {
            "forgotten": 0 if request.only_shows else self._engine.erase(request.mind, lines),
            "matched": len(lines),
            "lines": shown,
            "unknown": unknown,
            "replies": replies,
            "up_to": up_to,
        }

    def edit_line(self, request: EditLine) -> LineReply:
        while True:
            with self._engine.read(request.mind) as view:
                view.check_model()
                old = _said_line(view, request.id)
            said = Event(text=request.text or old.text, speaker=request.speaker or old.speaker, at=request.at)
            given = said.line(self._engine.now())
            new = replace(
                old, text=said.text, earlier=() if request.text else old.earlier, speaker=given.speaker
            )
            if request.at:
                new = replace(new, at=given.at, precision=given.precision)
            [new] = self._reader.read([new])
            if request.vad:
                new = replace(new, given_vad=request.vad.over(new.vad))
            with suppress(Outdated):
                return self._engine.write(request.mind, partial(_edit, new))

    def pin(self, request: Pin) -> MomentList:
        self._engine.write(request.mind, partial(_pin, request))
        return self._lines.moments(ListMoments(mind=request.mind, id=request.moment))


def _replies_to(timeline: Timeline, rows: Sequence[int]) -> list[str]:
    """The ids of what an assistant said straight after each of some lines, but for those among them."""
    going, replies = set(rows), []
    for row in (row for row in rows if not is_chatter(timeline.lines[row])):
        while (row := timeline.after.item(row)) != NONE and is_chatter(timeline.lines[row]):
            if row not in going:
                replies.append(timeline.lines[row].id)
    return replies


def _said_line(view: View, line_id: str) -> Line:
    if not (line := view.line(line_id)):
        raise NotFound(f"There is no line with the id {line_id!r}.")
    if line.kind == "path":
        raise BadInput("That line is a path; change it with `edward paths edit`.")
    return line


def _edit(new: Line, change: Change) -> LineReply:
    view = change.view
    if (old := _said_line(view, new.id)).seq != new.seq:
        raise Outdated
    # The hash lets a later import of the old text pass as known.
    hashes = [view.seal(old.id, text) for text in {old.text, *old.earlier} - {new.text, *new.earlier}]
    change.replace([old], [replace(new, pinned=old.pinned, uses=old.uses)], hashes)
    return line_reply(view.timeline, view.timeline.rows[new.id])


def _pin(request: Pin, change: Change) -> None:
    view = change.view
    rows = view.moment_named(request.moment).rows
    change.pin([row for row in rows if request.pinned or view.timeline.lines[row].pinned], request.pinned)
