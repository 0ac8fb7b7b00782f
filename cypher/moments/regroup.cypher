// Rewrites Moments that lost or changed lines. A part that split off becomes a Moment of its own.
CALL () {
  UNWIND $moments AS part
  MERGE (moment:Moment {mind: $mind, id: part.was})
  ON CREATE SET moment.state = 'active'
  SET moment += part.summary, moment.start = datetime(part.start), moment.end = datetime(part.end)
  REMOVE moment:Memory
  FOREACH (_ IN CASE WHEN part.memory OR moment.stands_out THEN [1] ELSE [] END | SET moment:Memory)
  WITH moment, part
  CALL (moment, part) {
    MATCH (moment)-[involves:INVOLVES]->(concept) WHERE part.concepts[concept.name] IS NULL
    DELETE involves
  }
  CALL (moment, part) {
    UNWIND CASE WHEN size(part.moved) > 0 THEN keys(part.concepts) ELSE [] END AS name
    MATCH (concept:Concept {mind: $mind, name: name})
    MERGE (moment)-[:INVOLVES]->(concept)
  }
  UNWIND part.moved AS id
  MATCH (line:Line {mind: $mind, id: id})-[was:IN]->()
  DELETE was
  CREATE (line)-[:IN]->(moment)
}
UNWIND $emptied AS id
MATCH (moment:Moment {mind: $mind, id: id})
DETACH DELETE moment
