// Writes what was read anew in some lines.
UNWIND $lines AS row
MATCH (line:Line {mind: $mind, id: row.id})
SET line += row
