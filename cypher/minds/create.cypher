// Creates a mind, unless one has that name.
MERGE (mind:Mind {name: $head.name})
ON CREATE SET mind += $head, mind.format = $format, mind.created = datetime()
MERGE (learning:Learning {mind: mind.uid})
ON CREATE SET learning += $progress
