// Reads the Concepts that were settled after a version, with their strongest links.
// The driver spends most on each row, so a row holds all of one version, which one transaction wrote.
MATCH (concept:Concept {mind: $mind})
WHERE concept.version > $version AND concept.settled IS NOT NULL
WITH concept ORDER BY concept.version
RETURN concept.version AS version, collect([
  concept.name, concept.count, concept.valence, concept.arousal, concept.dominance, concept.importance,
  concept.given_state, concept.given_kind, concept.settled, concept.neighbours, concept.strengths,
  coalesce(concept.counts, [name IN concept.neighbours | 1]), concept.cores, concept.successors, concept.probabilities
]) AS concepts
