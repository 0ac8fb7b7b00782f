// Makes Memories of the Moments that stand out. One that no longer does stays a Memory only for another reason.
MATCH (moment:Moment {mind: $mind}) WHERE moment.id IS NOT NULL
WITH moment, $ids[moment.id] AS stands_out WHERE stands_out OR moment:Memory
WITH moment, stands_out, stands_out IS NOT NULL OR moment.pinned OR moment.salience >= $salient
  OR EXISTS { (line:Line)-[:IN]->(moment) WHERE line.uses >= $often } AS memory
WHERE memory <> moment:Memory OR (stands_out IS NULL) <> (moment.stands_out IS NULL)
SET moment.stands_out = stands_out
REMOVE moment:Memory
FOREACH (_ IN CASE WHEN memory THEN [1] ELSE [] END | SET moment:Memory)
