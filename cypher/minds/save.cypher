// Writes the head of a mind that this transaction has locked.
MATCH (mind:Mind {uid: $mind})
SET mind += $head
