// Locks the ledger and reads the store's format and the migrations applied.
MERGE (ledger:Ledger {name: 'edward'})
ON CREATE SET ledger.applied = [], ledger.format = $format
SET ledger.opened = datetime()
RETURN ledger.format AS format, ledger.applied AS applied
