"""Computer players: a seat view in, an action out."""
