// Gives a Concept a name that none has, in its neighbours' lists too, and names those it has a synapse with.
MATCH (concept:Concept {mind: $mind, name: $name})
SET concept.name = $to, concept.topic = $topic, concept.version = -1
WITH concept
CALL (concept) {
  MATCH (concept)-[:SYNAPSE|CHAIN_NEXT]-(other)
  WITH DISTINCT other WHERE $name IN other.neighbours + other.successors
  SET other.neighbours = [name IN other.neighbours | CASE name WHEN $name THEN $to ELSE name END],
      other.successors = [name IN other.successors | CASE name WHEN $name THEN $to ELSE name END],
      other.version = CASE other.version WHEN -1 THEN -1 ELSE $version END
}
RETURN COLLECT { MATCH (concept)-[:SYNAPSE]-(other) RETURN other.name } AS linked
