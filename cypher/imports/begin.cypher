// Records an import, or takes up an unfinished one of the same files.
OPTIONAL MATCH (earlier:Import {mind: $mind}) WHERE earlier.id IS NOT NULL AND earlier.key = $key AND earlier.state <> 'done'
WITH coalesce(min(earlier.id), $id) AS id
MERGE (run:Import {mind: $mind, id: id})
ON CREATE SET run.name = $name, run.key = $key, run.at = datetime($at), run.formats = [], run.skipped = 0
SET run.state = 'running', run.me = coalesce(run.me, []) + $me
RETURN id
