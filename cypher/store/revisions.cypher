// Lists the minds with their uids and revisions.
MATCH (mind:Mind) WHERE mind.name IS NOT NULL
RETURN mind.name AS name, mind.uid AS uid, mind.revision AS revision
ORDER BY name
