"""How the daemon and a mind stand."""

from typing_extensions import TypedDict

from edward.brain.requests import Request
from edward.replies.lines import Status
from edward.server.doors import Doors
from edward.version import VERSION


class Health(TypedDict):
    status: str
    version: str


def add(doors: Doors) -> None:
    @doors.app.get("/health", operation_id="health")
    async def health() -> Health:
        """Answers as long as the daemon runs. It needs no token."""
        return {"status": "ok", "version": VERSION}

    def status(request: Request) -> Status:
        """Counts, the mood now, how many lines wait to be learned, and the processes."""
        return {**doors.brain.status(request), "pids": doors.pids()}

    doors.public.append("/health")
    doors.get("/status", status, "read")
