"""Mood over time."""

from edward.server.doors import Doors


def add(doors: Doors) -> None:
    doors.get("/mood", doors.brain.mood, "read")
