"""The game with an exchange, counted exactly. docs/exchange.md explains the method."""
