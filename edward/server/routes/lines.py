"""Lines and Moments: taking them in, listing, editing and forgetting them."""

from edward.server.doors import Doors


def add(doors: Doors) -> None:
    doors.post("/capture", doors.brain.capture, "write")
    doors.get("/lines", doors.brain.lines, "read")
    doors.post("/lines/edit", doors.brain.edit_line, "edit")
    doors.post("/forget", doors.brain.forget, "delete")
    doors.get("/moments", doors.brain.moments, "read")
    doors.post("/moments/pin", doors.brain.pin, "edit")
    doors.get("/snapshot", doors.brain.snapshot, "read")
