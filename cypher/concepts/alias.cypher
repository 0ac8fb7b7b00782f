// Records that some words now teach the Concept $to, which takes over the importance given to $name.
MERGE (target:Word {mind: $mind, name: $to})
REMOVE target.alias
WITH target
OPTIONAL MATCH (source:Word {mind: $mind, name: $name})
SET target.importance = coalesce(target.importance, source.importance),
    target.state = coalesce(target.state, source.state), target.kind = coalesce(target.kind, source.kind)
WITH target
UNWIND [word IN $words WHERE word <> $to] AS name
MERGE (word:Word {mind: $mind, name: name})
SET word.alias = $to
