// Notes how an import ended.
MATCH (run:Import {mind: $mind, id: $id})
SET run.state = $state, run.formats = $formats, run.skipped = $skipped
