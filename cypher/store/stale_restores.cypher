// Finds the restores that a crash cut off.
MATCH (mind:Mind) WHERE mind.uid IS NOT NULL AND mind.staged < timestamp() - $idle * 1000
RETURN mind.uid AS uid
