// Deletes a share of a mind's Concepts, edges first so that a hub does not make the transaction large.
MATCH (concept:Concept {mind: $mind}) WHERE concept.name IS NOT NULL
WITH concept LIMIT 1000
WITH collect(concept) AS concepts
CALL (concepts) {
  UNWIND concepts AS concept
  MATCH (concept)-[edge]-()
  WITH DISTINCT edge LIMIT $limit
  DELETE edge
  RETURN count(*) AS edges
}
FOREACH (concept IN CASE WHEN edges < $limit THEN concepts ELSE [] END | DELETE concept)
RETURN size(concepts) AS found
