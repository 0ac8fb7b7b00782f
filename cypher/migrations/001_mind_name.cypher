// A name picks one mind.
CREATE CONSTRAINT edward_mind_name IF NOT EXISTS FOR (mind:Mind) REQUIRE mind.name IS UNIQUE
