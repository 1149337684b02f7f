"""Puzzles: make sure of the round. `solver`, `lines` and `finding` need no Django."""
