import asyncio
import socket
from contextlib import contextmanager
from threading import Thread

from starlette.responses import StreamingResponse

from edward.client.connection import Connection
from edward.config import Settings
from edward.home import Home
from edward.server.listener import Listener


async def endless(scope, receive, send):
    async def events():
        yield "data: hello\n\n"
        await asyncio.Event().wait()

    if scope["type"] == "http":
        await StreamingResponse(events(), media_type="text/event-stream")(scope, receive, send)


def test_an_open_event_stream_is_ended_in_good_order_by_a_drain(tmp_path):
    listener = Listener(endless, Settings(PORT=0), Home(tmp_path, tmp_path), on_drain=lambda: None)
    serving = Thread(target=listener.serve_until_stopped)
    serving.start()
    stream = Connection(url=listener.url, token="any").stream("GET", "/events")
    assert next(stream) == b"data: hello\n\n"
    listener.should_exit = True
    assert list(stream) == []
    serving.join()


@contextmanager
def listening(folder, port):
    listener = Listener(endless, Settings(PORT=port), Home(folder, folder), on_drain=lambda: None)
    serving = Thread(target=listener.serve_until_stopped)
    serving.start()
    try:
        assert answers(listener.url)
        yield listener.url
    finally:
        listener.should_exit = True
        serving.join()


def answers(url):
    return next(Connection(url=url, token="any").stream("GET", "/events")) == b"data: hello\n\n"


def test_the_port_taken_in_place_of_a_busy_one_is_kept_for_later_starts(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with listening(tmp_path, port) as spare:
            assert not spare.endswith(f":{port}")
        with listening(tmp_path, port) as again:
            assert again == spare
    with listening(tmp_path, port) as freed:
        assert freed.endswith(f":{port}")
        assert answers(spare)
    with listening(tmp_path, 0) as changed:
        assert changed not in (spare, freed)
