// Changes the record of an import.
MATCH (run:Import {mind: $mind, id: $id})
SET run += $fields
