// Counts recalls of lines, wakes their Moments, and promotes those recalled often.
UNWIND $recalled.lines AS use
MATCH (line:Line {mind: $mind, id: use[0]})-[:IN]->(moment)
SET line.uses = line.uses + use[1], line.used = $lived, moment.used = $lived, moment.state = 'active'
WITH line, moment WHERE line.uses >= $often
SET moment:Memory
RETURN line.id AS id, line.uses AS uses
