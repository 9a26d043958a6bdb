"""Computer players and tournaments. Their rounds are the table's own: only the bets and the chips differ."""
