// Replaces the derived Facts of some topics. One that is unchanged keeps its id, and is left alone.
CALL () {
  UNWIND $topics AS topic
  MATCH (fact:Fact {mind: $mind, topic: topic}) WHERE $kept[fact.id] IS NULL
  DETACH DELETE fact
}
UNWIND $facts AS row
MERGE (fact:Fact {mind: $mind, id: row.id})
ON CREATE SET fact += row.properties, fact.since = datetime(row.since), fact.until = datetime(row.until)
WITH fact, row WHERE COUNT { (fact)-[:JUSTIFIED_BY]->() } < size(row.sources)
UNWIND row.sources AS source
MATCH (line:Line {mind: $mind, id: source})
MERGE (fact)-[:JUSTIFIED_BY]->(line)
