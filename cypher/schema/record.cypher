// Records the migrations applied.
MATCH (ledger:Ledger {name: 'edward'})
SET ledger.applied = $applied, ledger.format = $format
