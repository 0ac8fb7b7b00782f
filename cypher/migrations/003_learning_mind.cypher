// A mind has one record of how far learning has got.
CREATE CONSTRAINT edward_learning_mind IF NOT EXISTS FOR (learning:Learning) REQUIRE learning.mind IS UNIQUE
