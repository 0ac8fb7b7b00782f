"""Agents: their notes, their hooks, and MCP."""

from collections.abc import Iterator

import orjson
from fastapi import Request
from fastapi.responses import StreamingResponse

from edward.brain.briefing import Turn
from edward.errors import EdwardError
from edward.server.doors import Doors
from edward.server.mcp_door import McpDoor


class JsonLines(StreamingResponse):
    media_type = "application/x-ndjson"


def add(doors: Doors) -> None:
    brain = doors.brain
    doors.post("/notes", brain.remember, "write")
    doors.post("/hook/start", brain.start_session, "read")
    doors.post("/hook/late", brain.keep_turn, "write")
    doors.app.router.routes.append(McpDoor(doors).route)

    @doors.app.post("/hook/turn", operation_id="turn", response_class=JsonLines)
    async def turn(http: Request, request: Turn) -> JsonLines:
        """Keeps a coding agent's prompt or final reply, with secrets masked. The reply is JSON Lines: for a
        prompt, `{context, ids}` with what bears on it; then `{stored}` or an `error`.

        The token needs `read` and `write`."""
        doors.admit(http, "read", request.mind)
        doors.admit(http, "write", request.mind)
        return JsonLines(_rows(brain.turn(request)))


def _rows(replies: Iterator[object]) -> Iterator[bytes]:
    try:
        for reply in replies:
            yield orjson.dumps(reply) + b"\n"
    except EdwardError as error:
        yield orjson.dumps({"error": str(error)}) + b"\n"
