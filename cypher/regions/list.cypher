// Reads a mind's regions, the largest first.
MATCH (region:Region {mind: $mind}) WHERE region.id IS NOT NULL
RETURN region.id AS id, region.words AS words, region.given_name AS given_name, region.deleted AS deleted
ORDER BY size(words) DESC, id
