// Makes this transaction the mind's one writer, and reads its revision.
MATCH (mind:Mind {uid: $mind})
SET mind.locked = true
REMOVE mind.locked
RETURN mind.revision AS revision
