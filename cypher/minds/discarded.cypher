// Finds the minds whose purge is unfinished.
MATCH (mind:Mind) WHERE mind.uid IS NOT NULL AND mind.discarded
RETURN mind.uid AS uid
