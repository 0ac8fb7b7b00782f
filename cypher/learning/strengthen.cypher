// Wakes Concepts that were recalled, and strengthens the synapses among them, up to a cap below core.
CALL () {
  UNWIND $recalled.concepts AS name
  MATCH (concept:Concept {mind: $mind, name: name})
  SET concept.lived = CASE WHEN concept.lived > $lived THEN concept.lived ELSE $lived END,
      concept.state = coalesce(concept.given_state, 'active')
}
UNWIND $recalled.pairs AS pair
MATCH (source:Concept {mind: $mind, name: pair[0]})
MATCH (target:Concept {mind: $mind, name: pair[1]})
MATCH (source)-[synapse:SYNAPSE]->(target) WHERE NOT synapse.core
WITH synapse, pair[2] AS gain, CASE WHEN synapse.lived >= $lived THEN synapse.strength
  ELSE 1 / ((1 / synapse.strength + $scale_down) * 2 ^ (($lived - synapse.lived) / $half_life) - $scale_down)
  END AS strength
WHERE strength < $cap
SET synapse.strength = CASE WHEN strength + gain < $cap THEN strength + gain ELSE $cap END,
    synapse.lived = CASE WHEN synapse.lived > $lived THEN synapse.lived ELSE $lived END,
    synapse.last_updated = datetime()
