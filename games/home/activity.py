"""Who is playing and waiting on the whole site. It is counted at most every few seconds, however many ask."""

import time
from dataclasses import dataclass
from functools import lru_cache

from django.db.models import F
from django.utils import timezone

from games.models import Member, Ticket
from games.ranked.queueing import SILENT_FOR

COUNTED_EVERY = 3
"""Seconds."""


@dataclass(frozen=True)
class Activity:
    playing: int
    """People who are connected, in a seat of a match that is being played or has just ended."""
    waiting: int
    """People in a ranked queue, or connected in a seat of a lobby."""


def current() -> Activity:
    return count(int(time.monotonic() // COUNTED_EVERY))


@lru_cache(1)
def count(_moment: int) -> Activity:
    present = Member.objects.filter(offline_since=None, room__closed_at=None, room__seats__user=F("user"))
    playing = set(present.filter(room__match__isnull=False).values_list("user", flat=True))
    in_lobbies = present.filter(room__match=None).values_list("user", flat=True)
    queued = Ticket.objects.filter(seen_at__gte=timezone.now() - SILENT_FOR).values_list("user", flat=True)
    return Activity(len(playing), len({*in_lobbies, *queued}))
