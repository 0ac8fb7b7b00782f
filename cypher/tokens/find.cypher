// Reads what a token may do.
MATCH (token:Token {hash: $hash}) WHERE token.stands_for IS NULL
RETURN token.name AS name, token.actions AS actions, token.minds AS minds
