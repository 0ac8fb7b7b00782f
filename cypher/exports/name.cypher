// Ends a restore by giving the mind its name, unless another has it.
MATCH (mind:Mind {uid: $mind}) WHERE mind.staged IS NOT NULL AND NOT EXISTS { (:Mind {name: $name}) }
SET mind.name = $name
REMOVE mind.staged
RETURN mind.uid AS uid
