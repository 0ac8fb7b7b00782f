"""A mind's changes, as server-sent events."""

from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Annotated

from fastapi import Query, Request, Response
from fastapi.responses import StreamingResponse

from edward.errors import Unavailable
from edward.requests import base as requests
from edward.server.api import Api
from edward.store.changes import changes


def add(api: Api) -> None:
    @api.app.get("/events", operation_id="events", response_class=Response)
    async def events(http: Request, request: Annotated[requests.Request, Query()]) -> Response:
        """Sends `ready` once it is listening, then `change` with `{revision, graph}` after each change.

        The token needs `read`."""
        api.admit(http, "read", request.mind)
        heard = changes(api.brain.engine.addresses, request.mind)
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
