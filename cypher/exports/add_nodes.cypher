// Adds nodes to a mind that is being restored.
MATCH (mind:Mind {uid: $mind}) WHERE mind.staged IS NOT NULL
SET mind.staged = timestamp()
WITH mind
UNWIND $nodes AS row
CREATE (node:$(row.labels))
SET node = row.properties, node.mind = $mind
FOREACH (key IN row.timed |
  SET node[key] = CASE WHEN node[key] CONTAINS 'T' THEN datetime(node[key]) ELSE date(node[key]) END)
RETURN collect([row.number, elementId(node)]) AS created
