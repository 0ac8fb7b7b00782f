// Notes lines that an import found already there.
MATCH (run:Import {mind: $mind, id: $id})
SET run.found = coalesce(run.found, []) + $pairs
