// Turns round the synapses between a Concept and some others.
MATCH (:Concept {mind: $mind, name: $name})-[synapse:SYNAPSE]-(other) WHERE $others[other.name]
WITH synapse, startNode(synapse) AS source, endNode(synapse) AS target
CREATE (target)-[turned:SYNAPSE]->(source)
SET turned = properties(synapse)
DELETE synapse
