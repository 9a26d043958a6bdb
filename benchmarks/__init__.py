"""Speed, measured beside baseline.c in one run: `make bench`, or `make bench ONLY=game`."""
