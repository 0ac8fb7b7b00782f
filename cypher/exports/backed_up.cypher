// Notes when a mind was last backed up.
MATCH (mind:Mind {uid: $mind})
SET mind.backed_up = $now
