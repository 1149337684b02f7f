"""Fitting the policies: `python -m games.bots.master.fit --help`."""
