// Takes away the edges and counts that some lines touched, so that the lines that remain can teach them anew.
CALL () {
  UNWIND $scope.synapses AS pair
  MATCH (source:Concept {mind: $mind, name: pair[0]})
  MATCH (target:Concept {mind: $mind, name: pair[1]})
  MATCH (source)-[synapse:SYNAPSE]->(target)
  DELETE synapse
}
CALL () {
  UNWIND $scope.chains AS pair
  MATCH (source:Concept {mind: $mind, name: pair[0]})
  MATCH (target:Concept {mind: $mind, name: pair[1]})
  MATCH (source)-[next:CHAIN_NEXT]->(target)
  DELETE next
}
UNWIND $scope.concepts AS name
MATCH (concept:Concept {mind: $mind, name: name})
SET concept.count = 0, concept.version = -1
