// Records the importance, state or kind that the user gave a word, and has its Concept take them up.
MERGE (word:Word {mind: $mind, name: $name})
SET word += $decided
WITH word
MATCH (concept:Concept {mind: $mind, name: $name})
SET concept.version = -1, concept.state = 'active'
