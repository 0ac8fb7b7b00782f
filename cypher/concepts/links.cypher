// Reads the best links of some Concepts. With $damping above 0, a common neighbour counts for less.
UNWIND $names AS name
MATCH (concept:Concept {mind: $mind, name: name})
CALL (concept) {
  MATCH (concept)-[synapse:SYNAPSE]-(other)
  WITH other, synapse, CASE WHEN synapse.core OR synapse.lived >= $lived THEN synapse.strength
    ELSE 1 / ((1 / synapse.strength + $scale_down) * 2 ^ (($lived - synapse.lived) / $half_life) - $scale_down)
    END AS strength
  WHERE strength > $floor AND coalesce(other.given_state, '') <> 'forgotten'
  WITH other, synapse, strength,
    CASE WHEN $damping = 0 THEN strength ELSE strength * other.importance / (other.count + 3) ^ $damping END AS pull
  ORDER BY pull DESC, other.name LIMIT $limit
  RETURN collect([other.name, strength, synapse.count, synapse.core, pull]) AS links
}
RETURN name, links
