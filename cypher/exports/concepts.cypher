// Reads a mind's Concepts.
MATCH (concept:Concept {mind: $mind}) WHERE concept.name IS NOT NULL
RETURN id(concept) AS id, labels(concept) AS labels, properties(concept) AS properties
