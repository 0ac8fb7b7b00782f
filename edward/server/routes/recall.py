"""Finding lines."""

from edward.server.doors import Doors


def add(doors: Doors) -> None:
    doors.post("/recall", doors.brain.recall, "read")
