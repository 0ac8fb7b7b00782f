"""Makes an HTTP route of each operation, and checks its token."""

import hmac
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager
from functools import partial
from inspect import cleandoc
from ipaddress import ip_address
from typing import Annotated, Any, get_origin

from fastapi import FastAPI, Query, Request, Response
from fastapi.responses import JSONResponse, StreamingResponse
from prometheus_client import CollectorRegistry
from typing_extensions import TypedDict

from edward.access import OWNER, Action, Grant
from edward.errors import EdwardError, Forbidden, Unauthorized
from edward.requests.base import Request as MindRequest
from edward.requests.base import Shape
from edward.requests.recall import Recall
from edward.server.encoding import to_json
from edward.server.scheduler import Scheduler
from edward.server.workers import Workers
from edward.services.brain import EdwardBrain
from edward.services.sign_ins import PREFIX as SIGN_IN_PREFIX


class Refusal(TypedDict):
    error: str


class Api:
    """What a module of `routes/` is given. Its routes go on `app`, and call `admit`."""

    def __init__(self, app: FastAPI, brain: EdwardBrain, owner_token: str) -> None:
        self.app, self.brain, self.owner_token = app, brain, owner_token.encode()
        self.public: list[str] = []  # paths that need no token; a final * stands for any ending
        self.uploads: list[str] = []  # paths that stream a body, up to the limit for an upload
        self.metrics = CollectorRegistry()
        self.scheduler = Scheduler()
        self.workers = Workers(brain)
        self.lifespans: list[Callable[[], AbstractAsyncContextManager[Any]]] = [self.workers.lifespan]

    def is_owner(self, token: str) -> bool:
        return hmac.compare_digest(token.encode("latin-1"), self.owner_token)

    def grant_of(self, token: str) -> Grant:
        """What a token or a sign-in may do. It may wait for the store, so keep it off the event loop."""
        if self.is_owner(token):
            return OWNER
        if token.startswith(SIGN_IN_PREFIX):
            grant = self.brain.sign_ins.grant(token, self.owner_token)
        else:
            grant = self.brain.tokens.grant(token)
        if not grant:
            raise Unauthorized("The token is not valid.")
        return grant

    def admit(self, http: Request, action: Action, mind: str | None) -> None:
        """Raises Forbidden unless the request's token may do `action` to `mind`."""
        http.scope["access"] = action, mind
        http.scope["grant"].check(action, mind)

    async def run(self, http: Request, request: Shape) -> Any:
        """Checks the token against an operation, and runs it when its turn comes."""
        operation, mind = request.operation, getattr(request, "mind", None)
        for needed in (*request.also_needs(), *reversed(operation.actions)):
            self.admit(http, needed, None if operation.across_minds else mind)
        if operation.owner_here and not (http.scope["grant"] is OWNER and _is_from_this_machine(http)):
            raise Forbidden("Only the owner's token may do this, and only on the daemon's own machine.")
        if isinstance(request, MindRequest):
            request.sent_by(http.scope["grant"])
        here = partial(self.scheduler.run, _queue(request), partial(self.brain.handle, request))
        return await (self.workers.recall(request, here) if type(request) is Recall else here())

    def add_operation(self, shape: type[Shape]) -> None:
        operation, name = shape.operation, self.brain.handlers[shape].__name__
        verb, path = operation.route.split()
        streams = get_origin(operation.reply) is Iterator

        async def endpoint(http: Request, request: Shape) -> Response:
            reply = await self.run(http, request)
            if not streams:
                # The reply is built to its type, so checking it again would only cost time.
                return Response(to_json(reply), media_type="application/json")
            step = partial(self.scheduler.run, _queue(request), partial(next, reply, None))
            # The first step is taken here, so that an error in it still gets its own status.
            return JsonLines(_rows(await step(), step))

        endpoint.__annotations__["request"] = Annotated[shape, Query()] if verb == "GET" else shape
        needs = " and ".join(f"`{action}`" for action in operation.actions)
        self.app.add_api_route(
            path,
            endpoint,
            methods=[verb],
            name=name,
            operation_id=name,
            description=f"{cleandoc(shape.__doc__ or '')}\n\nThe token needs {needs}.",
            response_model=None if streams else operation.reply,
            response_class=JsonLines if streams else JSONResponse,
        )


class JsonLines(StreamingResponse):
    media_type = "application/x-ndjson"


def _is_from_this_machine(http: Request) -> bool:
    """A proxy on this machine connects from loopback too, but passes on a name or a header that shows it."""
    proxied = any(name in http.headers for name in ("forwarded", "x-forwarded-for", "x-real-ip", "via"))
    hosts = (http.client.host if http.client else "", http.url.hostname or "")
    try:
        return not proxied and all(host == "localhost" or ip_address(host).is_loopback for host in hosts)
    except ValueError:
        return False


def _queue(request: Shape) -> tuple[str | None, bool, bool]:
    operation = request.operation
    return getattr(request, "mind", None), operation.needs == "read", operation.slow


async def _rows(row: object, step: Callable[[], Awaitable[object]]) -> AsyncIterator[bytes]:
    try:
        while row is not None:
            yield to_json(row) + b"\n"
            row = await step()
    except EdwardError as error:
        yield to_json({"error": str(error)}) + b"\n"
