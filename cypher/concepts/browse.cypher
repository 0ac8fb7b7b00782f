// The strongest associations in a mind.
MATCH (mind:Mind {name: $name})
MATCH (a:Concept {mind: mind.uid})-[synapse:SYNAPSE]->(b:Concept)
WHERE a.name IS NOT NULL
RETURN a, synapse, b ORDER BY synapse.strength DESC LIMIT 100
