"""Time for which the site was down counts against nobody."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from games.models import Heartbeat, Kind, Member, Room

from .clocks import resume
from .editing import RoomGone, editing
from .presence import WEB_HEARTBEAT
from .signals import outage_forgiven
from .table import Table

ALL_WELL_HEARTBEAT = "all well"
"""The last sweep that found web, database, broker, beat and a worker all alive."""
SILENCE = timedelta(seconds=5)


def is_alive(heartbeat: str, now: datetime) -> bool:
    return Heartbeat.objects.filter(name=heartbeat, at__gt=now - SILENCE).exists()


def all_is_well(now: datetime) -> bool:
    names = (WEB_HEARTBEAT, ALL_WELL_HEARTBEAT)
    return Heartbeat.objects.filter(name__in=names, at__gt=now - SILENCE).count() == len(names)


def forgive(lost: timedelta) -> None:
    """Restart every turn's clock, and move every longer wait on by the time lost."""
    waiting = Room.objects.filter(due_at__isnull=False).exclude(kind=Kind.SOLO)
    # A room where nobody is connected has no deadline, but its host's absence is being counted.
    for member in Member.objects.filter(
        room__kind=Kind.FRIENDS, room__due_at=None, room__host=F("user"), offline_since__isnull=False
    ):
        assert member.offline_since
        later = min(member.offline_since + lost, timezone.now())
        Member.objects.filter(pk=member.pk, offline_since=member.offline_since).update(offline_since=later)
    for room_id in list(waiting.values_list("pk", flat=True)):
        with suppress(RoomGone), editing(room_id) as table:
            for member in table.members.values():
                if member.offline_since:
                    member.offline_since = min(member.offline_since + lost, table.now)
                    member.save(update_fields=["offline_since"])
            if match := table.running:
                match.deserted_at = match.deserted_at and min(match.deserted_at + lost, table.now)
                resume(table, match)
                outage_forgiven.send(Table, table=table, lost=lost)
