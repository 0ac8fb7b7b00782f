// Deletes what the user decided about words that no line holds any more.
UNWIND $names AS name
MATCH (word:Word {mind: $mind, name: name})
DELETE word
