// Deletes a token, and the sign-ins that stand for it.
MATCH (token:Token {name: $name}) WHERE token.stands_for IS NULL
CALL () { MATCH (sign_in:Token {stands_for: $name}) DELETE sign_in }
DELETE token
RETURN count(*) AS revoked
