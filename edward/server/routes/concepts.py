"""The graph: Concepts, paths, regions and sleep."""

from edward.server.doors import Doors


def add(doors: Doors) -> None:
    brain = doors.brain
    doors.get("/concepts", brain.concepts, "read")
    doors.post("/concepts/edit", brain.edit_concept, "edit")
    doors.get("/associations", brain.associations, "read")
    doors.get("/think", brain.think, "read")
    doors.get("/next", brain.predict, "read")
    doors.post("/learn", brain.learn, "write")
    doors.get("/paths", brain.paths, "read")
    doors.post("/paths/edit", brain.edit_path, "edit")
    doors.post("/paths/delete", brain.delete_path, "delete")
    doors.get("/regions", brain.regions, "read")
    doors.post("/regions/rename", brain.rename_region, "edit")
    doors.post("/regions/delete", brain.delete_region, "edit")
    doors.post("/consolidate", brain.sleep, "edit")
