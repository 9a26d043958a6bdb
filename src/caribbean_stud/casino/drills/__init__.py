"""Drills for players and trainee dealers. They move no money; `game` and `odds` give every right answer."""
