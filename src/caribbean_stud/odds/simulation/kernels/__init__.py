"""The machine code that deals and plays rounds, 64 at a time."""
