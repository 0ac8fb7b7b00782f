"""The profile and curated facts."""

from edward.server.doors import Doors


def add(doors: Doors) -> None:
    brain = doors.brain
    doors.get("/profile", brain.profile, "read")
    doors.post("/profile/set", brain.set_fact, "edit")
    doors.post("/profile/retract", brain.retract_fact, "edit")
    doors.get("/facts", brain.facts, "read")
    doors.post("/facts/propose", brain.propose_fact, "write")
    doors.post("/facts/review", brain.review_facts, "edit")
    doors.post("/facts/delete", brain.delete_facts, "delete")
    doors.get("/facts/export", brain.export_facts, "export")
    doors.post("/facts/import", brain.import_facts, "edit")
    doors.post("/curate", brain.curate, "edit")
