"""Matches that have been played: their pages, records and replays."""
