// Replaces a mind's regions.
CALL () {
  MATCH (region:Region {mind: $mind}) WHERE region.id IS NOT NULL AND NOT region.id IN [kept IN $regions | kept.id]
  DELETE region
}
UNWIND $regions AS kept
MERGE (region:Region {mind: $mind, id: kept.id})
SET region += kept
