"""The parts of a par sheet that go beyond one wager's outcomes. `analysis` puts them together."""

USUAL_PACE = 40
"""Rounds an hour at a live table."""
