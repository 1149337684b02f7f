"""Telling people things: at once on whatever page they have open, on the next one, or by a notification."""
