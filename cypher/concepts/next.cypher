// Reads the likeliest successors of a Concept.
MATCH (:Concept {mind: $mind, name: $name})-[next:CHAIN_NEXT]->(other)
WITH other, next ORDER BY next.count DESC, other.name LIMIT $limit
RETURN other.name AS concept, next.probability AS probability, next.count AS count
