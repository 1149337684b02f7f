"""Solo games and rooms for friends: their pages, and the host's commands."""
