// Renames a mind, unless the name is taken.
MATCH (mind:Mind {uid: $mind}) WHERE NOT EXISTS { (:Mind {name: $name}) }
SET mind.name = $name, mind.revision = mind.revision + 1
RETURN mind.revision AS revision
