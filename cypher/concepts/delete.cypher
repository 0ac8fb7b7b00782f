// Deletes Concepts, and unsettles those that were linked to them.
UNWIND $names AS name
MATCH (concept:Concept {mind: $mind, name: name})
CALL (concept) { MATCH (concept)-[:SYNAPSE|CHAIN_NEXT]-(other) SET other.version = -1 }
WITH collect(concept) AS concepts
FOREACH (concept IN concepts | DETACH DELETE concept)
