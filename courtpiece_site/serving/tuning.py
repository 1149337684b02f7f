"""What the site changes in Python, so as to start sooner and hold more tables."""

import gc


def tune() -> None:
    """Call once everything is imported."""
    # Modules never become garbage, and walking them all would stall every table for a tenth of a second.
    gc.freeze()
    gc.set_threshold(10_000)
