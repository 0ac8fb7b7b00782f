// Stores authored Facts, each tied to those of its source lines that exist.
UNWIND $facts AS row
MERGE (fact:Fact {mind: $mind, id: row.id})
SET fact += row, fact.at = datetime(row.at), fact.topic = 'authored', fact.revision = $revision
WITH fact
CALL (fact) { MATCH (fact)-[old:JUSTIFIED_BY]->() DELETE old }
UNWIND fact.sources AS source
MATCH (line:Line {mind: $mind, id: source})
CREATE (fact)-[:JUSTIFIED_BY]->(line)
