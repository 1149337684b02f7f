"""Ranked play: the queues, ratings, fair play, the leaderboard and profiles."""
