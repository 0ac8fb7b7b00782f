// Reads the edges that one line taught.
RETURN
  COLLECT {
    UNWIND $scope.synapses AS pair
    MATCH (source:Concept {mind: $mind, name: pair[0]})
    MATCH (target:Concept {mind: $mind, name: pair[1]})
    MATCH (source)-[synapse:SYNAPSE]->(target)
    RETURN synapse {.strength, .count, .core, source: source.name, target: target.name,
                    promoted: coalesce(synapse.promoted_by >= $seq, false)}
  } AS synapses,
  COLLECT {
    UNWIND $scope.chains AS pair
    MATCH (source:Concept {mind: $mind, name: pair[0]})
    MATCH (target:Concept {mind: $mind, name: pair[1]})
    MATCH (source)-[next:CHAIN_NEXT]->(target)
    RETURN next {.count, .probability, source: source.name, target: target.name}
  } AS chain_next
