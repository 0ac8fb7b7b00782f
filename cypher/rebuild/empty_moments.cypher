// Deletes a share of the Moments that hold no line.
MATCH (moment:Moment {mind: $mind}) WHERE moment.id IS NOT NULL AND NOT (moment)<-[:IN]-()
WITH moment LIMIT $limit
DETACH DELETE moment
RETURN count(*) AS found
