// Every other node names its mind by this uid.
CREATE CONSTRAINT edward_mind_uid IF NOT EXISTS FOR (mind:Mind) REQUIRE mind.uid IS UNIQUE
