// Makes the ledger of migrations a single node, even when two daemons start at once.
CREATE CONSTRAINT edward_ledger_name IF NOT EXISTS FOR (ledger:Ledger) REQUIRE ledger.name IS UNIQUE
