"""Whole minds."""

from edward.server.doors import Doors


def add(doors: Doors) -> None:
    brain = doors.brain
    doors.get("/minds", brain.list_minds, "admin")
    doors.post("/minds/rename", brain.rename_mind, "admin", across_minds=True)
    doors.post("/minds/reset", brain.reset_mind, "delete")
    doors.post("/minds/delete", brain.delete_mind, "delete")
    doors.get("/invariants", brain.invariants, "admin")
    doors.post("/rebuild", brain.rebuild, "admin")
