// Reads what a delete or a rename changes: the ids that remain, the forgotten hashes and the aliases.
RETURN
  COLLECT { MATCH (line:Line {mind: $mind}) WHERE $with_ids AND line.id IS NOT NULL RETURN line.id } AS ids,
  COLLECT { MATCH (gone:Forgotten {mind: $mind}) WHERE gone.hash IS NOT NULL RETURN gone.hash } AS hashes,
  COLLECT {
    MATCH (word:Word {mind: $mind}) WHERE word.name IS NOT NULL AND word.alias IS NOT NULL
    RETURN [word.name, word.alias]
  } AS aliases
