"""Clubs: the same people, their own table, and a ledger that outlasts every room."""
