// Takes a mind's name away, which hides it at once. Its nodes are then purged.
MATCH (mind:Mind {uid: $mind})
SET mind.discarded = true, mind.revision = mind.revision + 1
REMOVE mind.name
RETURN mind.revision AS revision
