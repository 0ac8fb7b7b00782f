// Reads one page of Moments, with how lately and how often they were used.
MATCH (moment:Moment {mind: $mind}) WHERE moment.id > $after
WITH moment ORDER BY moment.mind, moment.id LIMIT $limit
RETURN moment.id AS id, moment.state AS state, moment.lived AS lived, coalesce(moment.used, 0.0) AS used,
       moment:Memory AS memory, moment.pinned AS pinned,
       NOT moment:Memory AND EXISTS { (line:Line)-[:IN]->(moment) WHERE line.uses >= $often } AS often
