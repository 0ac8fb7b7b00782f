// Lists a mind's imports, oldest first.
MATCH (run:Import {mind: $mind}) WHERE run.id IS NOT NULL
RETURN run {.id, .name, .state, .formats, .skipped, .key, .me, .found, .stale, .repeats, at: toString(run.at)} AS run
ORDER BY run.at
