// Makes synapses core, so that they no longer fade.
UNWIND $core.pairs AS pair
MATCH (source:Concept {mind: $mind, name: pair[0]})
MATCH (target:Concept {mind: $mind, name: pair[1]})
MATCH (source)-[synapse:SYNAPSE]->(target)
SET synapse.core = true, synapse.promoted_by = $seq
