// Reads the synapses of some Concepts that may rank highest: strong ones, to topics that are not too common.
UNWIND $names AS name
MATCH (concept:Concept {mind: $mind, name: name})
CALL (concept) {
  MATCH (concept)-[synapse:SYNAPSE]-(other)
  WITH other, synapse, CASE WHEN synapse.core OR synapse.lived >= $lived THEN synapse.strength
    ELSE 1 / ((1 / synapse.strength + $scale_down) * 2 ^ (($lived - synapse.lived) / $half_life) - $scale_down)
    END AS strength
  WHERE strength > $floor
  WITH other, synapse, strength
  ORDER BY strength * other.importance * coalesce(other.topic, 1) / sqrt(other.count + 3) DESC, other.name
  LIMIT $limit
  RETURN collect([other.name, strength, synapse.count, synapse.core]) AS links
}
RETURN name, links
