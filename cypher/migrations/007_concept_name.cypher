// A Concept's name is unique in its mind.
CREATE CONSTRAINT edward_concept_name IF NOT EXISTS FOR (concept:Concept) REQUIRE (concept.mind, concept.name) IS UNIQUE
