// Gives up a restore that has not ended, so that its nodes can be purged.
MATCH (mind:Mind {uid: $mind}) WHERE mind.name IS NULL
SET mind.discarded = true
REMOVE mind.staged
RETURN mind.uid AS uid
