// Reads the edges that leave some nodes of a mind, with times as text.
UNWIND $nodes AS id
MATCH (source) WHERE elementId(source) = id AND source.mind = $mind
MATCH (source)-[edge]->(target)
WITH id, edge, target, [key IN keys(edge) WHERE (edge[key] IS :: ZONED DATETIME) OR (edge[key] IS :: DATE)] AS timed
RETURN id, collect([
  type(edge), elementId(target), timed,
  [key IN keys(edge) | [key, CASE WHEN key IN timed THEN toString(edge[key]) ELSE edge[key] END]]
]) AS edges
