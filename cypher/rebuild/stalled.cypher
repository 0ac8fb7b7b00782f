// Names the minds whose rebuild was cut off.
MATCH (mind:Mind) WHERE mind.name IS NOT NULL AND 0 < mind.rebuilding < $before
RETURN mind.name AS name
