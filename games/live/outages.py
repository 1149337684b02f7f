"""Time for which the site was down counts against nobody, and nor does a clock that is set back."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Model, Q
from django.utils import timezone

from courtpiece_site.core import limits
from games.models import Connection, Heartbeat, Member, Proposal, Review, Room, Ticket

from .clocks import resume
from .isolation import edit_each
from .modes import kinds_where
from .presence import WEB_HEARTBEAT
from .table import Table

ALL_WELL_HEARTBEAT = "all well"
"""The last sweep that found web, database, broker, beat and a worker all alive."""
SILENCE = timedelta(seconds=5)

_TIMES_OUTSIDE_ROOMS: tuple[tuple[type[Model], str], ...] = (
    (Connection, "expires_at"),
    (Proposal, "expires_at"),
    (Review, "leased_until"),
    (Room, "leased_until"),
    (Room, "forgiven_until"),
    (Ticket, "joined_at"),
    (Ticket, "seen_at"),
)


def are_alive(now: datetime, *heartbeats: str) -> bool:
    recent = Heartbeat.objects.filter(name__in=heartbeats, at__range=(now - SILENCE, now + SILENCE))
    return recent.count() == len(heartbeats)


def all_is_well(now: datetime) -> bool:
    return are_alive(now, WEB_HEARTBEAT, ALL_WELL_HEARTBEAT)


def forgive(lost: timedelta, until: datetime | None = None) -> bool:
    """Restart every turn's clock, and move every longer wait on by the time lost.

    Safe to run twice, or in two workers at once. Returns False if some room was too busy.
    """
    end = until or timezone.now()

    def still_owed(room: Room) -> timedelta:
        return min(lost, end - room.forgiven_until) if room.forgiven_until else lost

    def forgive_room(table: Table) -> None:
        if (owed := still_owed(table.room)) > timedelta(0):
            table.room.forgiven_until = end
            move_waits_on(table, owed)

    owed = Room.objects.filter(set_aside_at=None).exclude(forgiven_until__gte=end)
    # A room where nobody is connected has no deadline, but its host's absence is being counted.
    idle = owed.filter(kind__in=kinds_where(lambda mode: mode.has_host), due_at=None)
    hosts = Member.objects.filter(room__in=idle, room__host=F("user"), offline_since__isnull=False)
    for host in hosts.select_related("room"):
        assert host.offline_since
        # Not through `editing`: there can be thousands of these, with nobody to tell.
        unchanged = idle.filter(pk=host.room_id, version=host.room.version)
        version = host.room.version + 1
        with transaction.atomic():
            if unchanged.update(forgiven_until=end, version=version, rearranged_in=version):
                later = min(host.offline_since + still_owed(host.room), end)
                Member.objects.filter(pk=host.pk).update(offline_since=later)
    waiting = owed.filter(due_at__isnull=False, kind__in=kinds_where(lambda mode: mode.has_clocks))
    return edit_each(waiting.values_list("pk", flat=True), forgive_room)


def move_waits_on(table: Table, lost: timedelta) -> None:
    for member in table.members.values():
        if member.offline_since:
            member.offline_since = min(member.offline_since + lost, table.now)
    if match := table.running:
        match.deserted_at = match.deserted_at and min(match.deserted_at + lost, table.now)
        resume(table, match)
        table.mode.after_outage(table, lost)


def follow_clock_back(now: datetime) -> None:
    """Bring every time that now lies ahead back to the present, so that nothing waits for the clock to catch up."""
    for model, field in _TIMES_OUTSIDE_ROOMS:
        model._default_manager.filter(**{f"{field}__gt": now + SILENCE}).update(**{field: now + SILENCE})
    ahead = Room.objects.filter(Q(changed_at__gt=now) | Q(match__turn_began_at__gt=now), set_aside_at=None)
    if edit_each(ahead.values_list("pk", flat=True), _bring_times_back):
        Heartbeat.objects.filter(at__gt=now).update(at=now)
        limits.forget_all()


def _bring_times_back(table: Table) -> None:
    rows: list[tuple[Model, tuple[str, ...]]] = [
        *((member, ("offline_since", "excused_until")) for member in table.members.values()),
        *((seat, ("held_since", "absent_since")) for seat in table.seats),
    ]
    if table.running:
        rows.append((table.running, ("began_at", "turn_began_at", "resumed_at", "deserted_at")))
    for row, fields in rows:
        for field in fields:
            if (at := getattr(row, field)) and at > table.now:
                setattr(row, field, table.now)
