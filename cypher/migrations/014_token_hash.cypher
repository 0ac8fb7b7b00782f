// A token is found by its hash.
CREATE CONSTRAINT edward_token_hash IF NOT EXISTS FOR (token:Token) REQUIRE token.hash IS UNIQUE
