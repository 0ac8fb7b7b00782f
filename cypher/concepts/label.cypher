// Gives Concepts that are names a second label for their kind, and takes it from those that no longer are.
UNWIND $labels AS row
MATCH (concept:Concept {mind: $mind, name: row[0]})
SET concept.kind = row[1], concept.label = row[2]
REMOVE concept:Person:Pet:Place:Organisation
FOREACH (_ IN CASE row[1] WHEN 'person' THEN [1] ELSE [] END | SET concept:Person)
FOREACH (_ IN CASE row[1] WHEN 'pet' THEN [1] ELSE [] END | SET concept:Pet)
FOREACH (_ IN CASE row[1] WHEN 'place' THEN [1] ELSE [] END | SET concept:Place)
FOREACH (_ IN CASE row[1] WHEN 'organisation' THEN [1] ELSE [] END | SET concept:Organisation)
