// Makes a word teach its own Concept. An alias that is the word itself keeps it from being joined to another.
MERGE (word:Word {mind: $mind, name: $name})
SET word.alias = $name
