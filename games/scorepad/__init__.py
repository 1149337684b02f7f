"""Keeping the score of a match played with real cards."""
