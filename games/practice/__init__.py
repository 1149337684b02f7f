"""Playing on from a moment of a stored round, against the computer and for nothing."""
