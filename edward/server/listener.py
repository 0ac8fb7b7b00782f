"""The daemon's sockets, and the HTTP server on it."""

import asyncio
import errno
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from edward.config import Settings
from edward.errors import Unavailable
from edward.home import Home, write_private

BACKLOG = 2048
DRAIN_SECONDS = 20
KEEP_ALIVE_SECONDS = 120


class _EndlessStreams:
    """Keeps track of event streams, which a drain would otherwise wait for in vain."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self.tasks: set[asyncio.Task[object]] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        task = asyncio.current_task()
        assert task

        async def watch(message: Message) -> None:
            kind = dict(message.get("headers", ())).get(b"content-type", b"")
            # A stream in answer to a POST is one reply, and ends by itself.
            if kind.startswith(b"text/event-stream") and scope["method"] == "GET":
                self.tasks.add(task)
            await send(message)

        try:
            await self._app(scope, receive, watch)
        except asyncio.CancelledError:
            if task not in self.tasks:
                raise
            await send({"type": "http.response.body"})
        finally:
            self.tasks.discard(task)


class Listener(uvicorn.Server):
    """`on_drain` is called before the port is given up, while requests in flight go on to their end."""

    def __init__(self, app: ASGIApp, settings: Settings, home: Home, on_drain: Callable[[], None]) -> None:
        self._streams = _EndlessStreams(app)
        super().__init__(
            uvicorn.Config(
                self._streams,
                log_config=None,
                access_log=False,
                server_header=False,
                proxy_headers=False,
                ws="none",
                backlog=BACKLOG,
                timeout_keep_alive=KEEP_ALIVE_SECONDS,
                timeout_graceful_shutdown=DRAIN_SECONDS,
            )
        )
        self._on_drain = on_drain
        self._sockets = _lasting_sockets(settings, home.path / "ports")

    @property
    def url(self) -> str:
        """Where clients on this machine find it."""
        host, port = self._sockets[0].getsockname()[:2]
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

    def serve_until_stopped(self) -> None:
        self.run(self._sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._on_drain()
        for task in self._streams.tasks:
            task.cancel()
        await super().shutdown(sockets)


def _lasting_sockets(settings: Settings, file: Path) -> list[socket.socket]:
    """Listens on the home's first port and on its spare, if it has needed one, so that bookmarks last.

    `file` holds the PORT setting for which they were chosen, and then the ports.
    """
    host, wanted = settings.HOST, settings.PORT
    saved = [int(word) for word in file.read_bytes().split() if word.isdigit()] if file.exists() else []
    ports = saved[1:] if saved[:1] == [wanted] else []
    if not ports and wanted and "PORT" in settings.model_fields_set:
        ports = [wanted]
    sockets = [one for port in ports or [wanted] if (one := _listen(host, port))]
    if not sockets and (spare := _listen(host, 0)):
        sockets = [spare]
    if (port := sockets[0].getsockname()[1]) not in ports:
        ports = [*ports[:1], port]
    if saved != [wanted, *ports]:
        write_private(file, " ".join(map(str, [wanted, *ports])))
    return sockets


def _listen(host: str, port: int) -> socket.socket | None:
    """None if the port is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    except OSError as error:
        if port and error.errno == errno.EADDRINUSE:
            return None
        raise Unavailable(
            f"Edward cannot listen where EDWARD_HOST and EDWARD_PORT say: {error.strerror}."
        ) from None
    # Accepted sockets inherit it. Without it, a reply sent in two parts waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
