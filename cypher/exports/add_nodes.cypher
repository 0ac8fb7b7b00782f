// Adds nodes to a mind that is being restored.
MATCH (mind:Mind {uid: $mind}) WHERE mind.staged IS NOT NULL
UNWIND $batch.nodes AS row
CREATE (node:$(row[1]))
SET node = row[2]
FOREACH (time IN row[3] |
  SET node[time[0]] = CASE WHEN time[1] CONTAINS 'T' THEN datetime(time[1]) ELSE date(time[1]) END)
RETURN collect([row[0], id(node)]) AS created
