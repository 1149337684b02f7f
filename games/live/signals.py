"""News for the layers above. Each is sent inside the room's transaction, with `table`."""

from django.dispatch import Signal

table_changed = Signal()
"""At the end of every change, before the next deadline is worked out."""

match_ended = Signal()
"""Exactly once a match, however it ended."""

player_walked_out = Signal()
"""With `seat` too, whose player is about to lose it for good by their own fault."""

outage_forgiven = Signal()
"""With `lost` too: the time for which the site was down, which must count against nobody."""
