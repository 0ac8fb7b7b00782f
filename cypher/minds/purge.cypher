// Deletes a share of what a discarded mind holds besides Lines and Concepts, and at last the mind itself.
CALL () {
  CALL () {
    MATCH (node:Moment {mind: $mind}) WHERE node.id IS NOT NULL RETURN node
    UNION ALL MATCH (node:Word {mind: $mind}) WHERE node.name IS NOT NULL RETURN node
    UNION ALL MATCH (node:Forgotten {mind: $mind}) WHERE node.hash IS NOT NULL RETURN node
    UNION ALL MATCH (node:Fact {mind: $mind}) WHERE node.id IS NOT NULL RETURN node
    UNION ALL MATCH (node:Import {mind: $mind}) WHERE node.id IS NOT NULL RETURN node
    UNION ALL MATCH (node:Region {mind: $mind}) WHERE node.id IS NOT NULL RETURN node
    UNION ALL MATCH (node:Learning {mind: $mind}) RETURN node
  }
  WITH node LIMIT $limit
  RETURN collect(node) AS nodes
}
FOREACH (node IN nodes | DETACH DELETE node)
WITH size(nodes) AS found
CALL (found) { MATCH (mind:Mind {uid: $mind}) WHERE found = 0 DELETE mind }
RETURN found
