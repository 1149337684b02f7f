"""Advice to a player: tips, hints, and the review of a match."""
