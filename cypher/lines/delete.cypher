// Deletes lines, and leaves the given hashes in their place.
CALL () {
  UNWIND $hashes AS hash
  MERGE (:Forgotten {mind: $mind, hash: hash})
}
UNWIND $ids AS id
MATCH (line:Line {mind: $mind, id: id})
DETACH DELETE line
