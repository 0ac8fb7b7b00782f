// Reads the lines stored or changed after a revision.
MATCH (line:Line {mind: $mind}) WHERE line.revision > $revision
RETURN line {.*, at: toString(line.at)} AS line
