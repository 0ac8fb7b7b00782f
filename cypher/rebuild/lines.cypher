// Writes what was derived anew from some lines, but for those that were edited meanwhile.
UNWIND $lines AS row
MATCH (line:Line {mind: $mind, id: row.id}) WHERE line.seq = row.seq
SET line += row
