"""Taking lines in."""

from edward.server.doors import Doors


def add(doors: Doors) -> None:
    doors.post("/capture", doors.brain.capture, "write")
    doors.get("/snapshot", doors.brain.snapshot, "read")
