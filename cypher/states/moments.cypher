// Counts a mind's Moments, or $only some, grouped by how many of the $stages of idleness each has reached.
MATCH (moment:Moment {mind: $mind}) WHERE moment.id IS NOT NULL AND ($only IS NULL OR $only[moment.id])
WITH moment:Memory AS memory, moment.pinned AS pinned,
     $lived - CASE WHEN moment.used > moment.lived THEN moment.used ELSE moment.lived END AS idle
WITH memory, pinned, idle, size([stage IN $stages WHERE idle >= stage]) AS reached
WITH memory, pinned, reached, min(idle) AS idle, count(*) AS count
RETURN memory, pinned, idle, count
