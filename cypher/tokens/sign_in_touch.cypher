// Notes when a sign-in was last used.
MATCH (sign_in:Token {name: $name})
SET sign_in.used = $now
