"""What each decision was worth, at the table and afterwards."""
