import asyncio
from threading import Thread

from starlette.responses import StreamingResponse

from edward.client.connection import Connection
from edward.config import Settings
from edward.server.listener import Listener


async def endless(scope, receive, send):
    async def events():
        yield "data: hello\n\n"
        await asyncio.Event().wait()

    if scope["type"] == "http":
        await StreamingResponse(events(), media_type="text/event-stream")(scope, receive, send)


def test_an_open_event_stream_is_ended_in_good_order_by_a_drain():
    listener = Listener(endless, Settings(PORT=0), on_drain=lambda: None)
    serving = Thread(target=listener.serve_until_stopped)
    serving.start()
    stream = Connection(url=listener.url, token="any").stream("GET", "/events")
    assert next(stream) == b"data: hello\n\n"
    listener.should_exit = True
    assert list(stream) == []
    serving.join()
