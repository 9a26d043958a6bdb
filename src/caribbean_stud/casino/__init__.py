"""What lasts: players, tables, the ledger, meters and history, in SQLite."""
