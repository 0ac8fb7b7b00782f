// Writes down the fading of the synapses that leave one page of Concepts, and prunes those at the floor.
// The hint keeps the planner from scanning and sorting all Concepts for each page.
MATCH (concept:Concept {mind: $mind}) USING INDEX concept:Concept(mind, name) WHERE concept.name > $after
WITH concept ORDER BY concept.mind, concept.name LIMIT $limit
CALL (concept) {
  MATCH (concept)-[synapse:SYNAPSE]->(other) WHERE NOT synapse.core AND synapse.lived < $lived - $leeway
  WITH synapse, other, synapse.strength AS was,
    1 / ((1 / synapse.strength + $scale_down) * 2 ^ (($lived - synapse.lived) / $half_life) - $scale_down) AS strength
  FOREACH (_ IN CASE WHEN strength > $floor AND NOT $dry THEN [1] ELSE [] END |
    SET synapse.strength = strength, synapse.lived = $lived)
  FOREACH (_ IN CASE WHEN strength <= $floor AND NOT $dry THEN [1] ELSE [] END |
    DELETE synapse
    FOREACH (end IN [end IN [concept, other] WHERE concept.name IN end.neighbours OR other.name IN end.neighbours] |
      SET end.version = -1))
  RETURN count(CASE WHEN strength > $floor THEN 1 END) AS faded,
         count(CASE WHEN was >= $core_strength THEN 1 END) AS scaled_down,
         collect(CASE WHEN strength <= $floor THEN other.name END) AS pruned
}
WITH collect({concept: concept, faded: faded, scaled_down: scaled_down, pruned: pruned}) AS page
UNWIND page AS row
WITH row, row.concept AS concept
RETURN concept.name AS name, concept.lived AS lived, concept.state AS state, concept.given_state AS given_state,
       concept.importance AS importance, COUNT { (concept)-[:SYNAPSE]-() } AS synapses,
       row.faded AS faded, row.scaled_down AS scaled_down, row.pruned AS pruned
ORDER BY name
