// Deletes authored Facts.
UNWIND $ids AS id
MATCH (fact:Fact {mind: $mind, id: id})
DETACH DELETE fact
