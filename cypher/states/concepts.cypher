// Counts a mind's Concepts, or $only some, grouped by how many of the $stages of idleness each has reached.
MATCH (concept:Concept {mind: $mind}) WHERE concept.name IS NOT NULL AND ($only IS NULL OR $only[concept.name])
WITH concept.given_state AS given, $lived - concept.lived AS idle
WITH given, idle, size([stage IN $stages WHERE idle >= stage]) AS reached
WITH given, reached, min(idle) AS idle, count(*) AS count
RETURN given, idle, count
