"""Reports from players, and what staff can do about them."""
