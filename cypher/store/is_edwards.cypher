// Whether Edward has ever opened this database.
OPTIONAL MATCH (ledger:Ledger)
RETURN count(ledger) > 0 AS known
