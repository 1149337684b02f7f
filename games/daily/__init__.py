"""Daily deals: everyone plays the same six, and is scored against the rest."""
