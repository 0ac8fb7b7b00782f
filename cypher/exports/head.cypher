// Reads a mind's own node.
MATCH (mind:Mind {uid: $mind})
RETURN mind {.*, created: toString(mind.created)} AS head
