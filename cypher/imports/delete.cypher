// Deletes the record of an import.
MATCH (run:Import {mind: $mind, id: $id})
DELETE run
