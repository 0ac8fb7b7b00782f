// A forgotten id leaves one keyed hash.
CREATE CONSTRAINT edward_forgotten_hash IF NOT EXISTS FOR (forgotten:Forgotten) REQUIRE (forgotten.mind, forgotten.hash) IS UNIQUE
