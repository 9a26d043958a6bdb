"""What a decision, a strategy or a table is worth. Modules import heavy libraries only if they need them."""
