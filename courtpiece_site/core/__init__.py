"""What every layer uses. It imports no app."""
