"""How the exact answers are counted. Nothing here knows how they are shown."""
