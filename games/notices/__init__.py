"""Telling people what a moderator, a host or the site did: at the table at once, and on every other page."""
