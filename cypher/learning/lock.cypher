// Makes this transaction the one that changes a mind's Concepts and edges, and reads how far they have got.
MATCH (learning:Learning {mind: $mind})
SET learning.locked = true
REMOVE learning.locked
WITH learning
MATCH (mind:Mind {uid: $mind}) WHERE mind.name IS NOT NULL
RETURN learning {.*} AS progress, mind.erased AS erased
