"""Erasing forgotten text from the disk."""

from edward.server.doors import Doors


def add(doors: Doors) -> None:
    doors.post("/compact", doors.brain.compact, "admin", across_minds=True)
