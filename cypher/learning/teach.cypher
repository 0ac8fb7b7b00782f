// Adds a lesson to the graph, and returns the synapses that are now strong enough to become core.
// Edges name their ends by place in $lesson.concepts, which spares two index seeks an edge.
UNWIND range(0, size($lesson.concepts) - 1) AS place
WITH place, $lesson.concepts[place] AS taught
MERGE (concept:Concept {mind: $mind, name: taught.name})
ON CREATE SET concept.count = 0, concept.valence = 0.5, concept.arousal = 0.5, concept.dominance = 0.5,
              concept.importance = 0.5, concept.lived = taught.lived, concept.topic = taught.topic
WITH place, taught, concept, concept.count AS had, concept.count + taught.count AS has
SET concept.count = has, concept.version = -1, concept.state = 'active',
    concept.lived = CASE WHEN taught.lived > concept.lived THEN taught.lived ELSE concept.lived END,
    concept.valence = (concept.valence * had + taught.valence) / has,
    concept.arousal = (concept.arousal * had + taught.arousal) / has,
    concept.dominance = (concept.dominance * had + taught.dominance) / has
WITH concept ORDER BY place
WITH collect(concept) AS concepts
CALL (concepts) {
  UNWIND $lesson.chains AS chain
  WITH concepts[chain[0]] AS source, concepts[chain[1]] AS target, chain[2] AS count
  MERGE (source)-[next:CHAIN_NEXT]->(target)
  ON CREATE SET next.count = count, next.probability = 0.0
  ON MATCH SET next.count = next.count + count
}
CALL (concepts) {
  UNWIND $lesson.synapses AS gain
  WITH concepts[gain[0]] AS source, concepts[gain[1]] AS target, gain
  MERGE (source)-[synapse:SYNAPSE]->(target)
  ON CREATE SET synapse = {count: gain[2], strength: gain[3], lived: gain[4], core: gain[5], last_updated: datetime()}
  ON MATCH SET
    synapse.count = synapse.count + gain[2],
    synapse.strength = gain[3] + CASE WHEN synapse.core OR synapse.lived >= gain[4] THEN synapse.strength
      ELSE 1 / ((1 / synapse.strength + $scale_down) * 2 ^ ((gain[4] - synapse.lived) / $half_life) - $scale_down) END,
    synapse.lived = CASE WHEN gain[4] > synapse.lived THEN gain[4] ELSE synapse.lived END,
    synapse.last_updated = datetime()
  WITH source, target, synapse, gain WHERE synapse.strength >= $core_strength AND NOT synapse.core
  RETURN collect([source.name, target.name]) AS strong
}
CALL (concepts) {
  UNWIND $lesson.involved AS involved
  MATCH (:Line {mind: $mind, id: involved.line})-[:IN]->(moment)
  UNWIND involved.concepts AS place
  WITH moment, concepts[place] AS concept
  MERGE (moment)-[:INVOLVES]->(concept)
}
RETURN strong
