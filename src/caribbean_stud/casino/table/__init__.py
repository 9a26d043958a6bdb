"""A table as it stands, what its dealer does unasked, and what each player sees of it."""
