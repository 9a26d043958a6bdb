"""Faults and load, against a server of our own on loopback. Each run is bounded, and stops by itself."""
