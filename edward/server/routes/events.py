"""A mind's changes, as server-sent events."""

from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Annotated

from fastapi import Query, Request, Response
from fastapi.responses import StreamingResponse

from edward.brain import requests
from edward.errors import Unavailable
from edward.server.doors import Doors
from edward.store.changes import changes


def add(doors: Doors) -> None:
    @doors.app.get("/events", operation_id="events", response_class=Response)
    async def events(http: Request, request: Annotated[requests.Request, Query()]) -> Response:
        """Sends `ready` once it is listening, then `change` with `{revision, graph}` after each change.

        The token needs `read`."""
        doors.admit(http, "read", request.mind)
        heard = changes(doors.brain.addresses, request.mind)
        await anext(heard)
        headers = {"Cache-Control": "no-store"}
        return StreamingResponse(_events(heard), headers=headers, media_type="text/event-stream")


async def _events(heard: AsyncGenerator[bytes | None, None]) -> AsyncGenerator[bytes, None]:
    # If Redis goes away the stream ends, and the listener learns why when it comes back.
    with suppress(Unavailable):
        async with aclosing(heard):
            yield b"event: ready\ndata: {}\n\n"
            async for change in heard:
                yield b"event: change\ndata: %b\n\n" % change if change else b":\n\n"
