"""Makes an HTTP route of a brain's method, from the request and reply that it declares."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import Annotated, Any, TypeVar, get_type_hints

import orjson
from fastapi import FastAPI, Query, Request, Response
from prometheus_client import CollectorRegistry
from typing_extensions import TypedDict

from edward.access import Action
from edward.brain import EdwardBrain
from edward.brain.requests import Shape
from edward.server.scheduler import Scheduler

S = TypeVar("S", bound=Shape)
Pids = Callable[[], dict[str, int | None]]


class Refusal(TypedDict):
    error: str


class Doors:
    """What a module of `routes/` is given. A route of another kind goes on `app`, and calls `admit`."""

    def __init__(self, app: FastAPI, brain: EdwardBrain, pids: Pids) -> None:
        self.app, self.brain, self.pids = app, brain, pids
        self.public: list[str] = []  # paths that need no token; a final * stands for any ending
        self.uploads: list[str] = []  # paths that stream a body, up to the limit for an upload
        self.stand_ins: dict[bytes, bytes] = {}  # a page's token, and the one that it stands for
        self.metrics = CollectorRegistry()
        self._scheduler = Scheduler()
        self.lifespans: list[Callable[[], AbstractAsyncContextManager[Any]]] = []

    def get(self, path: str, method: Callable[[S], Any], action: Action) -> None:
        self._add("GET", path, method, action)

    def post(self, path: str, method: Callable[[S], Any], action: Action, across_minds: bool = False) -> None:
        self._add("POST", path, method, action, across_minds)

    def admit(self, http: Request, action: Action, mind: str | None) -> None:
        """Raises Forbidden unless the request's token may do `action` to `mind`."""
        http.scope["access"] = action, mind
        http.scope["grant"].check(action, mind)

    def _add(
        self, verb: str, path: str, method: Callable[[S], Any], action: Action, across_minds: bool = False
    ) -> None:
        hints = get_type_hints(method)

        async def endpoint(http: Request, request: S) -> Response:
            mind = None if across_minds else getattr(request, "mind", None)
            for needed in (*request.also_needs(), action):
                self.admit(http, needed, mind)
            # The reply is built to its type, so checking it again would only cost time.
            return json_reply(await self._scheduler.run((mind, action == "read"), partial(method, request)))

        shape = hints["request"]
        endpoint.__annotations__["request"] = Annotated[shape, Query()] if verb == "GET" else shape
        handler: Callable[..., Awaitable[Response]] = endpoint
        self.app.add_api_route(
            path,
            handler,
            methods=[verb],
            name=method.__name__,
            operation_id=method.__name__,
            description=f"{method.__doc__ or ''}\n\nThe token needs `{action}`.",
            response_model=hints["return"],
        )


def json_reply(reply: Any) -> Response:
    return Response(orjson.dumps(reply, option=orjson.OPT_SERIALIZE_NUMPY), media_type="application/json")
