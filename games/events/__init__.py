"""Tournaments, with real cards or online. `games.pairing` does their sums."""
