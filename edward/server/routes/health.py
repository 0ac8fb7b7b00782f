"""How the daemon stands."""

from collections.abc import Callable

from fastapi import Request as Http
from fastapi import Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, Gauge, ProcessCollector, generate_latest
from typing_extensions import TypedDict

from edward.server.api import Api
from edward.version import VERSION


class Health(TypedDict):
    status: str
    version: str


def add(api: Api) -> None:
    brain = api.brain

    @api.app.get("/health", operation_id="health", openapi_extra={"security": []})
    async def health() -> Health:
        """Answers as long as the daemon runs. It needs no token."""
        return {"status": "ok", "version": VERSION}

    @api.app.get("/ready", operation_id="ready", openapi_extra={"security": []})
    def ready() -> Health:
        """Answers 200 when Neo4j and Redis do, and 503 when they do not. It needs no token."""
        brain.status.check_stores()
        return {"status": "ready", "version": VERSION}

    @api.app.get("/metrics", operation_id="metrics", response_class=PlainTextResponse)
    def metrics(http: Http) -> Response:
        """Prometheus metrics. The token needs `admin`, for every mind."""
        api.admit(http, "admin", None)
        return Response(generate_latest(api.metrics), media_type=CONTENT_TYPE_LATEST)

    api.public += ["/health", "/ready"]
    ProcessCollector(registry=api.metrics)
    minds = brain.engine.minds
    gauges: dict[str, tuple[str, Callable[[], int]]] = {
        "edward_minds_held": ("Minds whose index is in memory.", lambda: len(minds.held())),
        "edward_index_bytes": (
            "Memory that those indexes take.",
            lambda: sum(one.nbytes for one in minds.held()),
        ),
        "edward_workers": ("Processes that share the recalls.", lambda: len(api.workers.ready)),
        "edward_lines_pending": (
            "Their lines that are stored and not yet learned.",
            lambda: sum(one.pending for one in minds.held()),
        ),
    }
    for name, (about, total) in gauges.items():
        Gauge(name, about, registry=api.metrics).set_function(total)
