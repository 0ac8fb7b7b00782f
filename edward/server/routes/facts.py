"""The profile and curated facts."""

from edward.server.doors import Doors


def add(doors: Doors) -> None:
    brain = doors.brain
    doors.get("/profile", brain.profile, "read")
    doors.post("/profile/set", brain.set_fact, "edit")
    doors.post("/profile/retract", brain.retract_fact, "edit")
