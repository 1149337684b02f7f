"""Who is connected. A socket is a lease that its process renews; a lapsed one means the process died."""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models.expressions import RawSQL
from django.utils import timezone
from django.utils.translation import gettext as _

from courtpiece_site.core.consumers import PROCESS, channels_here
from courtpiece_site.core.refusals import TooFast
from games.models import Connection, Heartbeat, Member
from games.rules.shuffle import is_salt

from . import pace
from .editing import RoomGone, editing
from .isolation import edit_each
from .matches import add_salt, restart_clock
from .publishing import room_group
from .table import Table

RENEW_EVERY = timedelta(seconds=2)
LEASE = timedelta(seconds=6)
TIME_TO_RETURN = timedelta(seconds=20)
"""For a page whose socket the site dropped. It takes ten seconds to notice."""
SOCKETS_A_USER = 20
BROWSERS_KEPT = 5
WEB_HEARTBEAT = "web"


def arrive(
    room_id: int,
    user_id: int,
    channel: str,
    language: str,
    *,
    wait: bool = True,
    browser: str = "",
    salts: Mapping[str, str] | None = None,
) -> Table:
    """A page that was drawn with the commitment sends its salt as it connects, by match. That saves a round trip."""
    with editing(room_id, wait=wait) as table:
        table.require_admitted(user_id)
        if Connection.objects.filter(member__user=user_id, expires_at__gt=table.now).count() >= SOCKETS_A_USER:
            raise TooFast(_("You have too many tables open. Close some tabs, then reload."))
        member = table.members[user_id]
        lease = Connection(channel=channel, member=member, browser=browser, expires_at=table.now + LEASE)
        Connection.objects.bulk_create(
            [lease], update_conflicts=True, unique_fields=["channel"], update_fields=["member", "expires_at"]
        )
        channels = set(Connection.objects.filter(member__room=room_id).values_list("channel", flat=True))
        table.room.sockets_in = PROCESS if channels <= channels_here(room_group(room_id)) else ""
        _start_salt_wait(table, member)
        if member.counted_from(table.now) > table.now and table.turn and table.turn.user_id == user_id:
            restart_clock(table)
        member.offline_since, member.excused_until, member.language = None, None, language
        if table.running and (seat := table.seat_of(user_id)):
            if browser and browser not in (member.browsers or ()):
                member.browsers = [*(member.browsers or ()), browser][-BROWSERS_KEPT:]
            if (salt := (salts or {}).get(table.running.pk)) and is_salt(salt):
                add_salt(table, seat, salt)
    return table


def depart(channel: str, *, excused: bool = False, wait: bool = True) -> None:
    """`excused` if it was the site's fault that the socket closed."""
    lease = Connection.objects.filter(channel=channel)
    for room_id, user_id in list(lease.values_list("member__room_id", "member__user_id")):
        with suppress(RoomGone), editing(room_id, wait=wait) as table:
            lease.delete()
            _note_if_gone(table, user_id, excused=excused)


def renew(channels: Collection[str]) -> set[str]:
    """Extend the leases of one process's sockets. Returns those that had already lapsed.

    It uses no transaction, so that a process that freezes here holds no lock.
    """
    now = timezone.now()
    # As one parameter: hundreds would hold up this process's tables while they were quoted.
    listed = RawSQL("SELECT key FROM json_each(%s)", [json.dumps(dict.fromkeys(channels))])
    leases = Connection.objects.filter(channel__in=listed)
    renewed = leases.update(expires_at=now + LEASE)
    Heartbeat.beat(WEB_HEARTBEAT, now)
    return set() if renewed == len(channels) else set(channels) - set(leases.values_list("channel", flat=True))


def expire_leases(now: datetime) -> None:
    lapsed = Connection.objects.filter(expires_at__lt=now)

    def drop_lapsed(table: Table) -> None:
        in_room = lapsed.filter(member__room=table.room)
        user_ids = set(in_room.values_list("member__user_id", flat=True))
        in_room.delete()
        for user_id in user_ids:
            _note_if_gone(table, user_id, excused=True)

    edit_each(set(lapsed.values_list("member__room_id", flat=True)), drop_lapsed, wait=False)


def excuse_all(table: Table) -> None:
    """For a room whose sockets were all closed while it could not be read."""
    for member in table.members.values():
        _note_if_gone(table, member.user_id, excused=True)


def lease_is_overdue(table: Table) -> bool:
    """Whether a socket of this room has missed its renewal, so that its process may be dead."""
    missed = table.now + LEASE - RENEW_EVERY * 1.5
    return Connection.objects.filter(member__room=table.room, expires_at__lt=missed).exists()


def _note_if_gone(table: Table, user_id: int, *, excused: bool) -> None:
    member = table.members.get(user_id)
    if member and member.online and not member.connections.exists():
        member.offline_since = table.now
        member.excused_until = table.now + TIME_TO_RETURN if excused else None
        if excused and table.turn and table.turn.user_id == user_id:
            restart_clock(table)


def _start_salt_wait(table: Table, member: Member) -> None:
    """A browser's time for its salt begins when it is shown the commitment, not while its page is loading."""
    match, seat = table.running, table.seat_of(member.user_id)
    if match is None or seat is None or member.online or match.salts[seat.number] is not None:
        return
    if not table.mode.has_clocks or table.now < match.began_at + pace.ARRIVAL_WAIT:
        restart_clock(table)
