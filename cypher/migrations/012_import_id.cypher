// The id of each Import is unique in its mind.
CREATE CONSTRAINT edward_import_id IF NOT EXISTS FOR (node:Import) REQUIRE (node.mind, node.id) IS UNIQUE
