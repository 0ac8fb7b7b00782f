"""Calls to the daemon: this home's, started when needed, or the one that EDWARD_URL names."""

import json
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from http.client import HTTPException, HTTPResponse
from typing import IO, Any, Self
from urllib.parse import urlencode

from edward import limits
from edward.client.channel import CHUNK_BYTES, Body, Channel
from edward.client.local import POLL_SECONDS, LocalDaemon, Starting
from edward.errors import BadInput, EdwardError, TooLarge, Unavailable, from_status
from edward.home import Home

ATTEMPTS = 3

Payload = Mapping[str, Any]


class _CutOff(Unavailable):
    """The connection broke, and the request may or may not have been carried out."""


class _Refused(Unavailable):
    """The daemon said that it cannot do this now."""


class Connection:
    """Safe to share between threads.

    `timeout` is the most seconds to wait for a reply. `wait` is the most to wait for the daemon to start,
    after which `Starting` says what it is doing; the start goes on either way. None sets no limit.
    """

    def __init__(
        self,
        home: Home | None = None,
        url: str | None = None,
        token: str | None = None,
        *,
        timeout: float | None = None,
        wait: float | None = None,
    ) -> None:
        self.home = home or Home.from_env()
        self._url = (url or self.home.setting("URL") or "").strip()
        self._token = (token or self.home.setting("TOKEN") or "").strip() if self._url else ""
        self.local = None if self._url else LocalDaemon(self.home)
        """None when the daemon is somebody else's to start and stop."""
        self._timeout, self._wait = timeout, wait
        self._idle: list[Channel] = []

    def call(self, method: str, path: str, payload: Payload | None = None) -> dict[str, Any]:
        """`payload` is the query string of a GET, and otherwise the JSON body."""
        attempts = ATTEMPTS if _is_repeatable(method, path, payload or {}) else 1
        while True:
            attempts -= 1
            sent_at = time.clock_gettime(time.CLOCK_MONOTONIC)
            try:
                with self._exchange(method, *_encode(method, path, payload or {})) as response:
                    return self._parse(response.read())
            except Unavailable as error:
                if not (attempts and self._is_worth_retrying(error, sent_at)):
                    raise

    def upload(self, path: str, payload: Payload, file: IO[bytes]) -> dict[str, Any]:
        """POST a file as the body, with `payload` as the query string."""
        with self._exchange("POST", _with_query(path, payload), file) as response:
            return self._parse(response.read())

    def stream(self, method: str, path: str, payload: Payload | None = None) -> Iterator[bytes]:
        """The reply as it arrives. One that is cut short raises `Unavailable`."""
        with self._exchange(method, *_encode(method, path, payload or {})) as response:
            while chunk := response.read1(CHUNK_BYTES):
                yield chunk
            if response.length:
                raise ConnectionResetError
            response.close()

    def rows(self, method: str, path: str, payload: Payload | None = None) -> Iterator[bytes]:
        """A reply in JSON Lines, each row as it arrives."""
        unfinished = b""
        for chunk in self.stream(method, path, payload):
            *rows, unfinished = (unfinished + chunk).split(b"\n")
            yield from rows
        if unfinished:
            yield unfinished

    def address(self) -> tuple[str, str]:
        """The daemon's URL and token. It is started if need be."""
        if self.local:
            presence = self.local.ready(self._wait)
            return presence.url, presence.token
        if not self._token:
            raise BadInput("EDWARD_URL is set, so EDWARD_TOKEN must be set too.")
        return self._url, self._token

    def own_daemon(self) -> LocalDaemon:
        """For what can only be done on the daemon's own machine."""
        if self.local is None:
            raise BadInput(
                "EDWARD_URL names a daemon that runs elsewhere; do this there, or unset EDWARD_URL."
            )
        return self.local

    def waiting_for(self) -> str | None:
        """Start the daemon if need be, and return at once with a sentence on its progress; None if ready."""
        try:
            if self.local:
                self.local.ready(wait=0)
        except Starting as starting:
            return str(starting)
        return None

    def close(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    @property
    def _name(self) -> str:
        return "Edward's daemon" if self.local else f"The daemon at {self._url.rpartition('@')[2]}"

    @contextmanager
    def _exchange(self, method: str, target: str, body: Body) -> Iterator[HTTPResponse]:
        channel = self._channel()
        try:
            response = channel.send(method, target, body, self._timeout)
            if response.status >= 300:
                raise self._refusal(response)
            yield response
        except BaseException as error:
            channel.close()
            if isinstance(error, TimeoutError):
                raise Unavailable(f"{self._name} did not answer in time.") from None
            if isinstance(error, OSError | HTTPException):
                raise _CutOff(f"{self._name} broke off before it had answered.") from None
            raise
        self._idle.append(channel)

    def _channel(self) -> Channel:
        with suppress(IndexError):
            while not (channel := self._idle.pop()).is_reusable():
                channel.close()
            return channel
        if not self.local:
            try:
                return Channel(*self.address(), self._timeout)
            except OSError as error:
                reason = error.strerror or "it timed out"
                raise Unavailable(f"{self._name} cannot be reached ({reason}); check EDWARD_URL.") from None
        for _ in range(ATTEMPTS):
            before = self.local.ready(self._wait)
            with suppress(OSError):
                channel = Channel(before.url, before.token, self._timeout)
                # The same daemon was ready before and after connecting, so the port is its own.
                after = self.local.presence()
                if after and (after.pid, after.state) == (before.pid, "ready"):
                    return channel
                channel.close()
            time.sleep(POLL_SECONDS)
        raise Unavailable("Edward's daemon is running but takes no connections; run `edward restart`.")

    def _is_worth_retrying(self, error: Unavailable, sent_at: float) -> bool:
        """Whether the call is worth another try. Waits for a server that the daemon is bringing back."""
        if isinstance(error, _CutOff):
            # Whatever cut this connection has cut the others.
            self.close()
            return True
        if self.local and self._wait is None and isinstance(error, _Refused):
            return self.local.recovers(sent_at)
        return False

    def _parse(self, body: bytes) -> dict[str, Any]:
        with suppress(ValueError):
            if isinstance(reply := json.loads(body), dict):
                return reply
        raise EdwardError(f"{self._name} does not answer as Edward does.")

    def _refusal(self, response: HTTPResponse) -> EdwardError:
        try:
            message = str(self._parse(response.read())["error"])
        except (EdwardError, KeyError):
            message = f"{self._name} answered with HTTP status {response.status}."
        return (
            _Refused(message) if response.status == _Refused.status else from_status(response.status, message)
        )


def _with_query(path: str, payload: Payload) -> str:
    given = {name: value for name, value in payload.items() if value is not None}
    return f"{path}?{urlencode(given, doseq=True, errors='backslashreplace')}" if given else path


def _encode(method: str, path: str, payload: Payload) -> tuple[str, bytes | None]:
    if method == "GET":
        return _with_query(path, payload), None
    try:
        # A lone surrogate becomes its JSON escape, and the daemon decides what to make of it.
        body = json.dumps(payload, ensure_ascii=False).encode(errors="backslashreplace")
    except (TypeError, ValueError, RecursionError) as error:
        raise BadInput(f"The request cannot be written as JSON: {error}.") from None
    if len(body) > limits.BODY_BYTES:
        raise TooLarge(f"A request may hold {limits.BODY_BYTES:,} bytes, and this one has {len(body):,}.")
    return path, body


def _is_repeatable(method: str, path: str, payload: Payload) -> bool:
    """Whether it does no harm to send it again, not knowing if it was carried out."""
    if path == "/capture":
        events = payload.get("events")
        return isinstance(events, list) and all(isinstance(each, dict) and each.get("id") for each in events)
    return method == "GET" or path in ("/recall", "/ask", "/imports/events")
