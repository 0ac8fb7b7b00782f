"""How the daemon and a mind stand."""

from collections.abc import Callable
from functools import partial

from fastapi import Request as Http
from fastapi import Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, Gauge, ProcessCollector, generate_latest
from typing_extensions import TypedDict

from edward.brain import EdwardBrain
from edward.brain.mind import Mind
from edward.brain.requests import Request
from edward.replies.lines import DaemonStatus
from edward.server.doors import Doors
from edward.version import VERSION


class Health(TypedDict):
    status: str
    version: str


def add(doors: Doors) -> None:
    brain = doors.brain

    @doors.app.get("/health", operation_id="health", openapi_extra={"security": []})
    async def health() -> Health:
        """Answers as long as the daemon runs. It needs no token."""
        return {"status": "ok", "version": VERSION}

    @doors.app.get("/ready", operation_id="ready", openapi_extra={"security": []})
    def ready() -> Health:
        """Answers 200 when Neo4j and Redis do, and 503 when they do not. It needs no token."""
        brain.check_stores()
        return {"status": "ready", "version": VERSION}

    @doors.app.get("/metrics", operation_id="metrics", response_class=PlainTextResponse)
    def metrics(http: Http) -> Response:
        """Prometheus metrics. The token needs `admin`, for every mind."""
        doors.admit(http, "admin", None)
        return Response(generate_latest(doors.metrics), media_type=CONTENT_TYPE_LATEST)

    def status(request: Request) -> DaemonStatus:
        """Counts, the mood now, how many lines wait to be learned, and the processes."""
        return {**brain.status(request), "pids": doors.pids(), "backup_age": brain.backup_age()}

    doors.public += ["/health", "/ready"]
    doors.get("/status", status, "read")
    ProcessCollector(registry=doors.metrics)
    gauges = {
        "edward_minds_held": ("Minds whose index is in memory.", lambda mind: 1),
        "edward_index_bytes": ("Memory that those indexes take.", lambda mind: mind.nbytes),
        "edward_lines_pending": (
            "Their lines that are stored and not yet learned.",
            lambda mind: mind.pending,
        ),
    }
    for name, (about, size) in gauges.items():
        Gauge(name, about, registry=doors.metrics).set_function(partial(_total, brain, size))


def _total(brain: EdwardBrain, size: Callable[[Mind], int]) -> int:
    return sum(map(size, brain.minds.held()))
