// Pins or unpins lines.
UNWIND $ids AS id
MATCH (line:Line {mind: $mind, id: id})
SET line.pinned = $pinned, line.revision = $revision
