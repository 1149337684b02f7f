"""The game in words and HTML, for the live table, replays and the rules pages alike."""
