"""Dealt-out play: a check on the exact figures, and an answer to what counting can't reach."""
