// Finds one import.
MATCH (run:Import {mind: $mind, id: $id})
RETURN run.id AS id
