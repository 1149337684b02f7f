"""Who is connected. A socket is a lease that its process renews; a lapsed one means the process died."""

import json
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models.expressions import RawSQL
from django.utils import timezone
from django.utils.translation import gettext as _

from courtpiece_site.refusals import TooFast
from games.models import Connection, Heartbeat, Kind, Member

from . import pace
from .editing import RoomGone, editing
from .matches import restart_clock
from .table import Table

RENEW_EVERY = timedelta(seconds=2)
LEASE = timedelta(seconds=6)
SOCKETS_A_USER = 20
WEB_HEARTBEAT = "web"


def arrive(room_id: int, user_id: int, channel: str, language: str) -> Table:
    with editing(room_id) as table:
        table.require_admitted(user_id)
        if Connection.objects.filter(member__user=user_id, expires_at__gt=table.now).count() >= SOCKETS_A_USER:
            raise TooFast(_("You have too many tables open. Close some tabs, then reload."))
        member = table.members[user_id]
        lease = Connection(channel=channel, member=member, expires_at=table.now + LEASE)
        Connection.objects.bulk_create(
            [lease], update_conflicts=True, unique_fields=["channel"], update_fields=["member", "expires_at"]
        )
        _start_salt_wait(table, member)
        member.offline_since, member.language = None, language
        table.save_later(member, ["offline_since", "language"])
    return table


def depart(channel: str) -> None:
    lease = Connection.objects.filter(channel=channel)
    for room_id, user_id in list(lease.values_list("member__room_id", "member__user_id")):
        with suppress(RoomGone), editing(room_id) as table:
            lease.delete()
            _note_if_gone(table, user_id)


def renew(channels: Collection[str]) -> set[str]:
    """Extend the leases of one process's sockets. Returns those that had already lapsed."""
    now = timezone.now()
    with transaction.atomic():
        Heartbeat.beat(WEB_HEARTBEAT, now)
        # As one parameter: hundreds would hold up this process's tables while they were quoted.
        listed = RawSQL("SELECT key FROM json_each(%s)", [json.dumps(dict.fromkeys(channels))])
        leases = Connection.objects.filter(channel__in=listed)
        if leases.update(expires_at=now + LEASE) == len(channels):
            return set()
        return set(channels) - set(leases.values_list("channel", flat=True))


def expire_leases(now: datetime) -> None:
    lapsed = Connection.objects.filter(expires_at__lt=now)
    for room_id in set(lapsed.values_list("member__room_id", flat=True)):
        with suppress(RoomGone), editing(room_id) as table:
            in_room = lapsed.filter(member__room=room_id)
            user_ids = set(in_room.values_list("member__user_id", flat=True))
            in_room.delete()
            for user_id in user_ids:
                _note_if_gone(table, user_id)
            # It was our process that went, not the player.
            if table.turn and table.turn.user_id in user_ids:
                restart_clock(table)


def lease_is_overdue(table: Table) -> bool:
    """Whether a socket of this room has missed its renewal, so that its process may be dead."""
    missed = table.now + LEASE - RENEW_EVERY * 1.5
    return Connection.objects.filter(member__room=table.room, expires_at__lt=missed).exists()


def _note_if_gone(table: Table, user_id: int) -> None:
    member = table.members.get(user_id)
    if member and member.online and not member.connections.exists():
        member.offline_since = table.now
        member.save(update_fields=["offline_since"])


def _start_salt_wait(table: Table, member: Member) -> None:
    match, seat = table.running, table.seat_of(member.user_id)
    if match is None or seat is None or member.online or match.salts[seat.number] is not None:
        return
    if table.room.kind == Kind.SOLO or table.now < match.began_at + pace.ARRIVAL_WAIT:
        restart_clock(table)
