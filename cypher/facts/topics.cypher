// The topics of a mind's derived Facts, with the id of each Fact and how many lines justify it.
MATCH (fact:Fact {mind: $mind}) WHERE fact.topic IS NOT NULL AND fact.topic <> 'authored'
RETURN fact.topic AS topic, collect([fact.id, COUNT { (fact)-[:JUSTIFIED_BY]->() }]) AS facts
