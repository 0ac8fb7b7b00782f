// Names the minds whose rebuild is unfinished.
MATCH (mind:Mind) WHERE mind.name IS NOT NULL AND mind.rebuilding > 0
RETURN mind.name AS name
