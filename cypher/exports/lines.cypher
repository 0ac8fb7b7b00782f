// Reads a mind's Lines. The time comes as text, because the driver's own conversion is slow.
MATCH (line:Line {mind: $mind}) WHERE line.id IS NOT NULL
RETURN id(line) AS id, line {.*, at: toString(line.at)} AS properties
