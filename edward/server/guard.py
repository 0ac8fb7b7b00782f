"""Refuses a request from a foreign host or origin, without a token, or past the size limit."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import orjson
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response
from starlette.types import Message, Receive, Scope, Send

from edward import limits
from edward.access import OWNER, Grant
from edward.config import Settings
from edward.errors import EdwardError, Forbidden, TooLarge, Unauthorized
from edward.server.api import Api

LOOPBACK = ("127.0.0.1", "localhost", "::1")


def refusal(status: int, message: str) -> Response:
    headers = {"WWW-Authenticate": "Bearer"} if status == Unauthorized.status else None
    return Response(orjson.dumps({"error": message}), status, headers, "application/json")


class Guard:
    """Leaves the token's Grant in the request's scope, under `grant`."""

    def __init__(self, api: Api, settings: Settings) -> None:
        self._app, self._api = api.app, api
        self._beyond_loopback = settings.HOST not in LOOPBACK
        named = (host.strip().lower() for host in settings.ALLOWED_HOSTS.split(","))
        self._hosts = {*LOOPBACK, settings.HOST, *filter(None, named)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        headers, path = dict(scope["headers"]), scope["path"]
        most = limits.UPLOAD_BYTES if path in self._api.uploads else limits.BODY_BYTES
        try:
            self._check_origin(headers)
            if not any(
                path == public or (public.endswith("*") and path.startswith(public[:-1]))
                for public in self._api.public
            ):
                scope["grant"] = await self._grant(headers.get(b"authorization", b""))
            _check_size(int(headers.get(b"content-length", 0)), most)
        except EdwardError as error:
            await refusal(error.status, str(error))(scope, receive, send)
            return
        await self._app(scope, _bounded(receive, most) if b"transfer-encoding" in headers else receive, send)

    def _check_origin(self, headers: dict[bytes, bytes]) -> None:
        # A page on another site can reach loopback, by its own name (DNS rebinding) or by ours.
        host = headers.get(b"host", b"").decode("latin-1").lower()
        name = _host_name(host)
        if name not in self._hosts and not (self._beyond_loopback and _is_address(name)):
            raise Forbidden(
                "The request names a foreign host; list it in EDWARD_ALLOWED_HOSTS if it is yours."
            )
        origin = headers.get(b"origin")
        if origin is not None and origin.decode("latin-1").lower() not in (
            f"http://{host}",
            f"https://{host}",
        ):
            raise Forbidden("Requests from another site's pages are refused.")

    async def _grant(self, authorization: bytes) -> Grant:
        scheme, _, token = authorization.decode("latin-1").partition(" ")
        if scheme.lower() != "bearer" or not token:
            raise Unauthorized(
                "Send the header `Authorization: Bearer TOKEN`; `edward credentials` has the token."
            )
        return OWNER if self._api.is_owner(token) else await run_in_threadpool(self._api.grant_of, token)


def _host_name(host: str) -> str | None:
    try:
        return None if "@" in host else urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def _is_address(name: str | None) -> bool:
    """DNS rebinding needs a host name, so a bare IP address is safe to accept."""
    try:
        return bool(ip_address(name or ""))
    except ValueError:
        return False


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise TooLarge(f"The request is larger than the limit of {most:,} bytes.")


def _bounded(receive: Receive, most: int) -> Receive:
    size = 0

    async def counted() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        _check_size(size, most)
        return message

    return counted
