"""Who is playing and waiting on the whole site. It is counted at most every few seconds, however many ask."""

import time
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from django.db.models import F
from django.utils import timezone

from games.models import Member, Room, Seat, Ticket
from games.ranked.queueing import SILENT_FOR
from games.rules import SEATS

COUNTED_EVERY = 3
"""Seconds."""
MOST_LISTED = 12


@dataclass(frozen=True)
class OpenTable:
    room: Room
    seated: frozenset[int]
    removed: frozenset[int]

    @property
    def free_seats(self) -> int:
        return len(SEATS) - len(self.seated)


@dataclass(frozen=True, eq=False)
class Activity:
    playing: int
    """People who are connected, in a seat of a match that is being played or has just ended."""
    waiting: int
    """People in a ranked queue, or connected in a seat of a lobby."""
    open_tables: tuple[OpenTable, ...]


def current() -> Activity:
    return count(int(time.monotonic() // COUNTED_EVERY))


@lru_cache(1)
def count(_moment: int) -> Activity:
    present = Member.objects.filter(offline_since=None, room__closed_at=None, room__seats__user=F("user"))
    playing = set(present.filter(room__match__isnull=False).values_list("user", flat=True))
    in_lobbies = present.filter(room__match=None).values_list("user", flat=True)
    queued = Ticket.objects.filter(seen_at__gte=timezone.now() - SILENT_FOR).values_list("user", flat=True)
    listed = Room.objects.filter(listed=True, locked=False, locked_by_staff=False, set_aside_at=None)
    rooms = list(listed.filter(pk__in=present.values("room"), seats__user=None).distinct().order_by("pk")[:MOST_LISTED])
    seated, removed = defaultdict(set), defaultdict(set)
    for room_id, user_id in Seat.objects.filter(room__in=rooms).exclude(user=None).values_list("room", "user"):
        seated[room_id].add(user_id)
    for room_id, user_id in Member.objects.filter(room__in=rooms, removed=True).values_list("room", "user"):
        removed[room_id].add(user_id)
    tables = tuple(OpenTable(room, frozenset(seated[room.pk]), frozenset(removed[room.pk])) for room in rooms)
    return Activity(len(playing), len({*in_lobbies, *queued}), tables)
