// When the latest backup was made.
MATCH (mind:Mind) WHERE mind.name IS NOT NULL
RETURN max(mind.backed_up) AS at
