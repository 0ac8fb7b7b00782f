// Reads what only the graph holds of some Moments.
UNWIND $ids AS id
MATCH (moment:Moment {mind: $mind, id: id})
RETURN id, coalesce(moment.used, 0.0) AS used, moment.recall_context AS recall_context
