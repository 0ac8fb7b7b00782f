"""One kept-alive HTTP connection to a daemon. `http.client` knows no proxies, so none ever sees the token."""

import http.client
import os
import select
import time
from contextlib import suppress
from typing import IO
from urllib.parse import urlsplit

from edward.errors import BadInput

CONNECT_SECONDS = 10
# Well short of the daemon's own limit, so that it never closes a connection just as a request sets out.
IDLE_SECONDS = 60
CHUNK_BYTES = 65_536

Body = bytes | IO[bytes] | None


class Channel:
    def __init__(self, url: str, token: str, timeout: float | None) -> None:
        """Connects, but sends nothing yet."""
        try:
            parts = urlsplit(url)
            if not (parts.scheme in ("http", "https") and parts.hostname and url.isascii()):
                raise ValueError(url)
            kind = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
            port = parts.port or kind.default_port
            patience = min(timeout or CONNECT_SECONDS, CONNECT_SECONDS)
            self._http = kind(parts.hostname, port, timeout=patience, blocksize=CHUNK_BYTES)
        except (ValueError, http.client.InvalidURL):
            raise BadInput("EDWARD_URL must be an address such as http://127.0.0.1:3737.") from None
        if not (token.isascii() and token.isprintable()):
            raise BadInput("EDWARD_TOKEN holds a character that no token has.")
        self._prefix = parts.path.rstrip("/")
        self._headers = {"Authorization": f"Bearer {token}"}
        self._owner, self._used_at = os.getpid(), time.monotonic()
        # By default it would reconnect, and send the token to whatever program has the port by then.
        self._http.auto_open = 0
        self._http.connect()

    def send(self, method: str, target: str, body: Body, timeout: float | None) -> http.client.HTTPResponse:
        self._http.sock.settimeout(timeout)
        self._used_at = time.monotonic()
        headers = (
            self._headers | {"Content-Type": "application/json"} if isinstance(body, bytes) else self._headers
        )
        # A daemon that refuses a long body hangs up at once, and its reason is there to read.
        with suppress(BrokenPipeError, ConnectionResetError):
            self._http.request(method, self._prefix + target, body, headers)
        return self._http.getresponse()

    def is_reusable(self) -> bool:
        if self._http.sock is None or self._owner != os.getpid():
            return False
        # An idle connection has something to read only when the other end has closed it.
        poll = select.poll()
        poll.register(self._http.sock, select.POLLIN)
        return time.monotonic() - self._used_at < IDLE_SECONDS and not poll.poll(0)

    def close(self) -> None:
        self._http.close()
