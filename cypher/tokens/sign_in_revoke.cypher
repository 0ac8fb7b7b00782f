// Deletes some sign-ins.
MATCH (sign_in:Token) WHERE sign_in.name IN $names AND sign_in.stands_for IS NOT NULL
DELETE sign_in
