// Writes down the fading of the synapses that leave one page of Concepts, and prunes those at the floor.
MATCH (concept:Concept {mind: $mind}) WHERE concept.name > $after
WITH concept ORDER BY concept.mind, concept.name LIMIT $limit
CALL (concept) {
  MATCH (concept)-[synapse:SYNAPSE]->(other) WHERE NOT synapse.core AND synapse.lived < $lived - $leeway
  WITH synapse, other, synapse.strength AS was,
    1 / ((1 / synapse.strength + $scale_down) * 2 ^ (($lived - synapse.lived) / $half_life) - $scale_down) AS strength
  FOREACH (_ IN CASE WHEN strength > $floor THEN [1] ELSE [] END |
    SET synapse.strength = strength, synapse.lived = $lived)
  FOREACH (_ IN CASE WHEN strength <= $floor THEN [1] ELSE [] END |
    DELETE synapse
    FOREACH (listing IN [end IN [concept, other]
                         WHERE concept.name IN end.neighbours OR other.name IN end.neighbours] |
      SET listing.version = -1))
  RETURN count(CASE WHEN strength > $floor THEN 1 END) AS faded,
         count(CASE WHEN strength <= $floor THEN 1 END) AS pruned,
         count(CASE WHEN was >= $core_strength THEN 1 END) AS scaled_down
}
RETURN max(concept.name) AS last, sum(faded) AS faded, sum(pruned) AS pruned, sum(scaled_down) AS scaled_down
