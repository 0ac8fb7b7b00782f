"""Answering questions."""

from collections.abc import Iterator
from itertools import chain

import orjson
from fastapi import Request
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool

from edward.brain.asking import Ask
from edward.replies.answers import Answered
from edward.server.doors import Doors


def add(doors: Doors) -> None:
    doors.post("/ask", doors.brain.ask, "read")

    @doors.app.post("/ask/stream", operation_id="ask_in_pieces", response_class=StreamingResponse)
    async def ask_in_pieces(http: Request, request: Ask) -> StreamingResponse:
        """As `/ask`, in JSON Lines: a `piece` for each that the language model writes, then the reply.

        The token needs `read`."""
        doors.admit(http, "read", request.mind)
        steps = doors.brain.ask_in_pieces(request)
        # The first step is taken here, so that an error still gets its own status.
        first = await run_in_threadpool(next, steps)
        return StreamingResponse(_rows(chain([first], steps)), media_type="application/x-ndjson")


def _rows(steps: Iterator[str | Answered]) -> Iterator[bytes]:
    for step in steps:
        yield orjson.dumps({"piece": step} if isinstance(step, str) else step) + b"\n"
