// Stores a token, unless another has its name, and returns the hash that the name has.
MERGE (token:Token {name: $token.name})
ON CREATE SET token = $token, token.created = datetime($token.created)
RETURN token.hash AS hash
