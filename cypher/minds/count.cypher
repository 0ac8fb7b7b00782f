// Counts a mind's Concepts and edges, from node degrees.
MATCH (concept:Concept {mind: $mind}) WHERE concept.name IS NOT NULL
RETURN count(concept) AS concepts,
       sum(COUNT { (concept)-[:SYNAPSE]->() }) AS synapses,
       sum(COUNT { (concept)-[:CHAIN_NEXT]->() }) AS chain_next
