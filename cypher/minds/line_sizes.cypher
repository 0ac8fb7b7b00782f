// Reads the ids of some of a mind's Lines, each with about how much room it takes.
MATCH (line:Line {mind: $mind}) WHERE line.id IS NOT NULL
WITH line LIMIT $limit
RETURN line.id AS id,
       size(line.text) + size(line.vectors) + coalesce(size(line.metadata), 0)
       + reduce(total = 0, text IN coalesce(line.earlier, []) | total + size(text)) AS size
