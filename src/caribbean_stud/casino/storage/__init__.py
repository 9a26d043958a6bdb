"""The file: transactions, the ledger, and rounds as they are stored."""
