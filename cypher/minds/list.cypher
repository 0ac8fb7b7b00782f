// Lists the minds.
MATCH (mind:Mind) WHERE mind.name IS NOT NULL
RETURN mind.name AS name, mind.revision AS revision, toString(mind.created) AS created,
       COUNT { MATCH (line:Line {mind: mind.uid}) WHERE line.id IS NOT NULL } AS lines
ORDER BY name
