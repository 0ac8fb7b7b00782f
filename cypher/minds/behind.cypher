// Names the minds whose learning is unfinished.
MATCH (mind:Mind) WHERE mind.name IS NOT NULL
MATCH (learning:Learning {mind: mind.uid})
WHERE learning.learned < mind.seq OR learning.unsettled OR learning.wiping
RETURN mind.name AS name
