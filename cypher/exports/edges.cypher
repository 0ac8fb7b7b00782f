// Reads the edges that leave some nodes of a mind. Only a synapse holds a time, which comes in epoch milliseconds.
UNWIND $batch.nodes AS id
MATCH (source) WHERE id(source) = id AND source.mind = $mind
MATCH (source)-[edge]->(target)
RETURN collect([
  type(edge), id, id(target),
  CASE type(edge) WHEN 'SYNAPSE' THEN edge {.*, last_updated: edge.last_updated.epochMillis} ELSE properties(edge) END
]) AS edges
