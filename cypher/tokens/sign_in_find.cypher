// Reads a sign-in, with the rights of the token that it stands for. The owner's token has no node.
MATCH (sign_in:Token {hash: $hash}) WHERE sign_in.stands_for IS NOT NULL
OPTIONAL MATCH (token:Token {name: sign_in.stands_for})
RETURN sign_in.id AS id, sign_in.used AS used, sign_in.stands_for AS name,
       token.actions AS actions, token.minds AS minds
