"""The HTTP and WebSocket API, and the page. No rule or payout is decided here."""
