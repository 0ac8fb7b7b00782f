// Merges one Moment into another, when a line bridges them.
UNWIND $merges AS merge
MATCH (kept:Moment {mind: $mind, id: merge.kept})
MATCH (gone:Moment {mind: $mind, id: merge.gone})
SET gone.state = 'active', kept.used = CASE WHEN gone.used > coalesce(kept.used, 0) THEN gone.used ELSE kept.used END
FOREACH (_ IN CASE WHEN gone:Memory THEN [1] ELSE [] END | SET kept:Memory)
WITH kept, gone
CALL (kept, gone) { MATCH (line:Line)-[:IN]->(gone) CREATE (line)-[:IN]->(kept) }
CALL (kept, gone) { MATCH (gone)-[:INVOLVES]->(concept) MERGE (kept)-[:INVOLVES]->(concept) }
DETACH DELETE gone
