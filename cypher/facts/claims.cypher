// Stores on some lines what a model read from them.
UNWIND $lines AS row
MATCH (line:Line {mind: $mind, id: row.id})
SET line.claims = row.claims, line.revision = $revision
