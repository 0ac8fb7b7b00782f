// Reads a mind's nodes other than Lines and Concepts, with times as text.
CALL () {
  MATCH (node:Moment {mind: $mind}) WHERE $derived AND node.id IS NOT NULL RETURN node
  UNION ALL MATCH (node:Word {mind: $mind}) WHERE node.name IS NOT NULL RETURN node
  UNION ALL MATCH (node:Fact {mind: $mind}) WHERE node.id IS NOT NULL AND ($derived OR node.topic = 'authored') RETURN node
  UNION ALL MATCH (node:Forgotten {mind: $mind}) WHERE node.hash IS NOT NULL RETURN node
  UNION ALL MATCH (node:Import {mind: $mind}) WHERE node.id IS NOT NULL RETURN node
  UNION ALL MATCH (node:Region {mind: $mind})
    WHERE node.id IS NOT NULL AND ($derived OR node.deleted OR node.given_name IS NOT NULL) RETURN node
  UNION ALL MATCH (node:Learning {mind: $mind}) WHERE $derived RETURN node
}
WITH node, [key IN keys(node) WHERE (node[key] IS :: ZONED DATETIME) OR (node[key] IS :: DATE)] AS timed
RETURN id(node) AS id, labels(node) AS labels, timed,
       [key IN keys(node) | [key, CASE WHEN key IN timed THEN toString(node[key]) ELSE node[key] END]] AS properties
