// Puts lines in the Moments that they belong to, making or mending each.
UNWIND $moments AS part
MERGE (moment:Moment {mind: $mind, id: part.was})
ON CREATE SET moment.state = 'active', moment.recall_context = 'Nothing came to mind.'
SET moment += part.summary, moment.start = datetime(part.start), moment.end = datetime(part.end)
REMOVE moment:Memory
FOREACH (_ IN CASE WHEN part.memory OR moment.stands_out THEN [1] ELSE [] END | SET moment:Memory)
WITH moment, part
UNWIND part.lines AS id
MATCH (line:Line {mind: $mind, id: id})
CALL (line, moment) { MATCH (line)-[stray:IN]->(other) WHERE other <> moment DELETE stray }
MERGE (line)-[:IN]->(moment)
