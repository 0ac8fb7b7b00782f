// Stores new lines in their Moments and raises the mind's revision, provided that no other writer came first.
MATCH (mind:Mind {uid: $mind})
SET mind.locked = true
REMOVE mind.locked
WITH mind WHERE mind.revision = $revision
SET mind += $head
WITH mind
UNWIND $batch.moments AS joining
MERGE (moment:Moment {mind: $mind, id: joining.was})
ON CREATE SET moment.recall_context = 'Nothing came to mind.'
SET moment += joining.summary, moment.state = 'active',
    moment.start = datetime(joining.start), moment.end = datetime(joining.end)
FOREACH (_ IN CASE WHEN joining.memory THEN [1] ELSE [] END | SET moment:Memory)
FOREACH (row IN joining.lines |
  CREATE (line:Line)-[:IN]->(moment)
  SET line = row.properties, line.at = datetime(row.at), line.mind = $mind, line.revision = $head.revision)
RETURN count(moment) AS moments
