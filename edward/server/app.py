"""The HTTP application: the guard, every operation and module of `routes/`, and errors as one sentence."""

import logging
import pkgutil
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from importlib import import_module

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Receive, Scope, Send

from edward.config import Settings
from edward.errors import BadInput, EdwardError
from edward.requests.base import explain
from edward.requests.lines import Capture
from edward.requests.recall import Recall
from edward.server import routes
from edward.server.access_log import AccessLog
from edward.server.api import Api, Refusal
from edward.server.daemon_log import describe_fault
from edward.server.guard import Guard, refusal
from edward.server.mcp_endpoint import McpEndpoint
from edward.services.brain import EdwardBrain
from edward.version import VERSION

log = logging.getLogger(__name__)


def create_app(brain: EdwardBrain, settings: Settings, token: str) -> ASGIApp:
    api = build_api(brain, token)
    return AccessLog(Guard(api, settings), api.metrics)


def build_api(brain: EdwardBrain, token: str) -> Api:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            for running in api.lifespans:
                await stack.enter_async_context(running())
            yield

    app = FastAPI(
        title="Edward",
        version=VERSION,
        # Swagger UI and ReDoc would load their scripts from other hosts.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        strict_content_type=False,
        lifespan=lifespan,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        responses={code: {"model": Refusal, "description": "Refused"} for code in ("4XX", "5XX")},
        exception_handlers={EdwardError: _own, RequestValidationError: _invalid, HTTPException: _unroutable},
    )
    api = Api(app, brain, token)
    # Routes are tried in order, so the commonest go first.
    for shape in sorted(brain.handlers, key=lambda shape: shape not in (Recall, Capture)):
        api.add_operation(shape)
    app.router.routes.append(McpEndpoint(api).route)
    for module in pkgutil.iter_modules(routes.__path__):
        import_module(f"{routes.__name__}.{module.name}").add(api)
    app.add_middleware(_FaultLog)
    return api


async def _own(http: Request, error: EdwardError) -> Response:
    return refusal(error.status, str(error))


async def _invalid(http: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    return refusal(BadInput.status, explain({**first, "loc": first["loc"][1:]}))


async def _unroutable(http: Request, error: HTTPException) -> Response:
    if isinstance(error.__cause__, EdwardError):
        return await _own(http, error.__cause__)
    response = refusal(error.status_code, f"{error.detail}.")
    response.headers.update(error.headers or {})
    return response


class _FaultLog:
    """Logs where a fault happened but not its message, which may quote a user's text."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._app(scope, receive, send)
        except Exception as error:
            if scope["type"] != "http":
                raise
            log.error("%s", describe_fault(error))
            message = (
                f"Edward met a fault of its own ({type(error).__name__}); the daemon's log has the place."
            )
            await refusal(EdwardError.status, message)(scope, receive, send)
