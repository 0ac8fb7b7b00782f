// Begins a restore, as a mind without a name, which nothing can see.
MERGE (mind:Mind {uid: $mind})
SET mind += $head, mind.created = datetime($head.created), mind.staged = timestamp()
