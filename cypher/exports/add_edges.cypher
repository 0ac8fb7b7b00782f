// Adds edges to a mind that is being restored. Synapses share few times, so each is parsed once.
MATCH (mind:Mind {uid: $mind}) WHERE mind.staged IS NOT NULL
WITH [time IN $batch.times | datetime(time)] AS times
UNWIND $batch.edges AS row
MATCH (source) WHERE id(source) = row[1]
WITH times, row, source
MATCH (target) WHERE id(target) = row[2]
CREATE (source)-[edge:$(row[0])]->(target)
SET edge = row[3], edge.last_updated = times[row[4]]
RETURN count(edge) AS created
