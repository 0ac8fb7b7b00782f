// Adds edges to a mind that is being restored.
MATCH (mind:Mind {uid: $mind}) WHERE mind.staged IS NOT NULL
SET mind.staged = timestamp()
WITH mind
UNWIND $edges AS row
CALL (row) { MATCH (source) WHERE elementId(source) = row[1] RETURN source }
CALL (row) { MATCH (target) WHERE elementId(target) = row[2] RETURN target }
CREATE (source)-[edge:$(row[0])]->(target)
SET edge = row[3]
FOREACH (key IN row[4] |
  SET edge[key] = CASE WHEN edge[key] CONTAINS 'T' THEN datetime(edge[key]) ELSE date(edge[key]) END)
RETURN count(edge) AS created
