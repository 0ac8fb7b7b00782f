// Reads every token and sign-in.
MATCH (token:Token) WHERE token.name IS NOT NULL
RETURN token {.*, created: toString(token.created)} AS token ORDER BY token.name
