// Renormalises the CHAIN_NEXT edges of some changed Concepts, and notes their strongest links for the index.
// They are taken by name, so that a compaction, which plays this again on its copy, takes the same ones.
MATCH (concept:Concept {mind: $mind, version: -1})
WITH concept ORDER BY concept.name LIMIT $limit
CALL (concept) {
  MATCH (concept)-[next:CHAIN_NEXT]->()
  WITH collect(next) AS chain, sum(next.count) AS total
  FOREACH (next IN chain | SET next.probability = toFloat(next.count) / total)
  RETURN total
}
CALL (concept, total) {
  MATCH (concept)-[next:CHAIN_NEXT]->(other)
  WITH other, next.count AS count ORDER BY count DESC LIMIT $top
  RETURN collect(other.name) AS successors, collect(toFloat(count) / total) AS probabilities
}
CALL (concept) {
  MATCH (concept)-[synapse:SYNAPSE]-(other)
  WITH other, synapse, CASE WHEN synapse.core OR synapse.lived >= $lived THEN synapse.strength
    ELSE 1 / ((1 / synapse.strength + $scale_down) * 2 ^ (($lived - synapse.lived) / $half_life) - $scale_down)
    END AS strength
  ORDER BY strength * coalesce(other.topic, 1) DESC, other.name LIMIT $top
  RETURN collect(other.name) AS neighbours, collect(strength) AS strengths, collect(synapse.count) AS counts,
         collect(synapse.core) AS cores
}
OPTIONAL MATCH (word:Word {mind: $mind, name: concept.name})
SET concept += {
  version: $version, chain_total: total, successors: successors, probabilities: probabilities,
  neighbours: neighbours, strengths: strengths, counts: counts, cores: cores, settled: $lived,
  importance: coalesce(word.importance, 0.5), given_state: word.state, given_kind: word.kind,
  state: coalesce(word.state, concept.state)
}
RETURN collect([concept.name, concept.kind, concept.label, concept.given_kind]) AS settled
