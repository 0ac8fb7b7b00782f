// Names all of a mind's Concepts.
MATCH (concept:Concept {mind: $mind}) WHERE concept.name IS NOT NULL
RETURN collect(concept.name) AS names
