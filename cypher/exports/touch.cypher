// Shows that a restore is still going on.
MATCH (mind:Mind {uid: $mind}) WHERE mind.staged IS NOT NULL
SET mind.staged = timestamp()
