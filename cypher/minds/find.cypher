// Reads a mind's head and progress by name.
MATCH (mind:Mind {name: $name})
MATCH (learning:Learning {mind: mind.uid})
RETURN mind {.*} AS head, learning {.*} AS progress
