// The access log knows a token by its name.
CREATE CONSTRAINT edward_token_name IF NOT EXISTS FOR (token:Token) REQUIRE token.name IS UNIQUE
