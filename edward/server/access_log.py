"""Records each request: a row in the access log, and the Prometheus metrics. Neither holds a user's text."""

import logging
import time
from datetime import UTC, datetime

import orjson
from prometheus_client import CollectorRegistry, Histogram
from starlette.types import ASGIApp, Message, Receive, Scope, Send

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 5, 30)
PROBES = ("/health", "/ready", "/metrics")
access_log = logging.getLogger("edward.access")


class AccessLog:
    def __init__(self, app: ASGIApp, metrics: CollectorRegistry) -> None:
        self._app = app
        self._seconds = Histogram(
            "edward_request_seconds",
            "Time to answer a request.",
            ["route", "status"],
            registry=metrics,
            buckets=SECONDS,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began = time.perf_counter()

        async def watched(message: Message) -> None:
            await send(message)
            # The reply's last part is on its way, so this delays no one. A stream is recorded as it opens.
            if message["type"] == "http.response.start":
                scope["status"] = message["status"]
            elif status := scope.pop("status", None):
                self._record(scope, status, time.perf_counter() - began)

        await self._app(scope, receive, watched if scope["type"] == "http" else send)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        # A path that matched no route is the caller's text, so it is left out.
        route = f"{scope['method']} {scope['route'].path}" if "route" in scope else "none"
        self._seconds.labels(route, status).observe(seconds)
        if status < 300 and scope["path"] in PROBES:
            return
        action, mind = scope.get("access", (None, None))
        row = {
            "at": datetime.now(UTC).isoformat(timespec="milliseconds"),
            "token": scope["grant"].name if "grant" in scope else None,
            "from": scope["client"] and scope["client"][0],
            "route": route,
            "action": action,
            "mind": mind,
            "status": status,
        }
        access_log.info(orjson.dumps(row).decode())
