// Names the minds whose rebuild is unfinished, or that older code derived.
MATCH (mind:Mind) WHERE mind.name IS NOT NULL
  AND (mind.rebuilding > 0 OR any(place IN range(0, size($versions) - 1) WHERE
    coalesce(coalesce(mind.versions, [1, 1, 1, 1, 1, 1])[place], 0) < $versions[place]))
RETURN mind.name AS name
