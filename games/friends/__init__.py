"""Friends: asking to be one, seeing who is about, and inviting them to play."""
