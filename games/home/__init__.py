"""The four places, and their front pages."""
