// The id of each Region is unique in its mind.
CREATE CONSTRAINT edward_region_id IF NOT EXISTS FOR (node:Region) REQUIRE (node.mind, node.id) IS UNIQUE
