// The id of each Fact is unique in its mind.
CREATE CONSTRAINT edward_fact_id IF NOT EXISTS FOR (node:Fact) REQUIRE (node.mind, node.id) IS UNIQUE
