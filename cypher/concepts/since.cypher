// Reads the Concepts that were settled after a version, with their strongest links.
MATCH (concept:Concept {mind: $mind})
WHERE concept.version > $version AND concept.settled IS NOT NULL
RETURN concept.name, concept.count, concept.valence, concept.arousal, concept.dominance, concept.importance,
       concept.given_state, concept.settled, concept.neighbours, concept.strengths, concept.cores,
       concept.successors, concept.probabilities
