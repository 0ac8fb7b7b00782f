// Reads every node of a mind. Times come as text, in place of themselves: the driver's conversion is slow.
CALL () {
  MATCH (node:Line {mind: $mind}) WHERE node.id IS NOT NULL RETURN node
  UNION ALL MATCH (node:Moment {mind: $mind}) WHERE node.id IS NOT NULL RETURN node
  UNION ALL MATCH (node:Concept {mind: $mind}) WHERE node.name IS NOT NULL RETURN node
  UNION ALL MATCH (node:Word {mind: $mind}) WHERE node.name IS NOT NULL RETURN node
  UNION ALL MATCH (node:Forgotten {mind: $mind}) WHERE node.hash IS NOT NULL RETURN node
  UNION ALL MATCH (node:Fact {mind: $mind}) WHERE node.id IS NOT NULL RETURN node
  UNION ALL MATCH (node:Import {mind: $mind}) WHERE node.id IS NOT NULL RETURN node
  UNION ALL MATCH (node:Region {mind: $mind}) WHERE node.id IS NOT NULL RETURN node
  UNION ALL MATCH (node:Learning {mind: $mind}) RETURN node
}
WITH node, [key IN keys(node) WHERE (node[key] IS :: ZONED DATETIME) OR (node[key] IS :: DATE)] AS timed
RETURN elementId(node) AS id, labels(node) AS labels, timed,
       [key IN keys(node) | [key, CASE WHEN key IN timed THEN toString(node[key]) ELSE node[key] END]] AS properties
