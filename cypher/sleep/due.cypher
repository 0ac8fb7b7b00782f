// Names the minds that have not slept, or been made, since a time; the longest awake first.
MATCH (mind:Mind) WHERE mind.name IS NOT NULL AND mind.rebuilding = 0
MATCH (learning:Learning {mind: mind.uid})
WITH mind, coalesce(learning.slept, mind.created.epochSeconds) AS slept WHERE slept < $before
RETURN mind.name AS name ORDER BY slept LIMIT $limit
