"""Finding a member a seat at one of the club's tables."""

from datetime import timedelta

from django.db.models import Prefetch
from django.utils.translation import gettext as _

from accounts.models import User
from courtpiece_site.core.limits import ROOMS_BY_USER
from courtpiece_site.core.refusals import Forbidden, Refused
from games.live.capacity import require_capacity
from games.live.editing import editing
from games.live.matches import create_room, hand_seat_to
from games.live.table import Table
from games.models import Club, Kind, Member, Participant, Room
from games.room_base import seating

MOST_TABLES = 10
GONE_HOME_AFTER = timedelta(minutes=10)
"""Between matches, somebody who has been away this long gives up their seat to whoever comes."""


def open_rooms(club: Club) -> list[Room]:
    present = Prefetch("members", Member.objects.filter(left=False, removed=False).select_related("user"))
    rooms = club.rooms.filter(closed_at=None, set_aside_at=None).order_by("pk")
    return list(rooms.select_related("match").prefetch_related("seats", present))


def sit(club: Club, user: User, wanted: str = "") -> Room:
    """Under the club's lock. `wanted` is a room's code, or "new"; otherwise the table that needs them most."""
    rooms = open_rooms(club)
    own = next((room for room in rooms if any(seat.user_id == user.pk for seat in room.seats.all())), None)
    if own and wanted and wanted != own.code:
        with editing(own.pk) as table:
            if table.running:
                raise Refused(_("You are in a match at another of the club's tables. Leave that one first."))
            seating.leave(table, user.pk)
    if wanted:
        choices = [room for room in rooms if room.code == wanted]
    else:
        choices = sorted(rooms, key=lambda room: (room != own, not _lacks_a_player(room)))
    for room in choices:
        with editing(room.pk) as table:
            if (reason := seating.barrier(table, user.pk)) and not table.seat_of(user.pk):
                if wanted:
                    raise Forbidden(reason)
                continue
            _seat(table, club, user)
        return room
    return _open_another(club, user, len(rooms))


def _lacks_a_player(room: Room) -> bool:
    """People are there, and fewer than four."""
    online = {member.user_id for member in room.members.all() if member.online}
    return 0 < sum(seat.user_id in online for seat in room.seats.all()) < 4


def _seat(table: Table, club: Club, user: User) -> None:
    def gone(member: Member) -> bool:
        return bool(member.offline_since and member.offline_since < table.now - GONE_HOME_AFTER)

    present = [member for member in table.members.values() if not member.removed]
    if not table.running and all(map(gone, present)):
        # A new evening.
        seating.to_lobby(table)
        table.room.host_id, table.room.locked = None, False
        for name, value in club.setup.items():
            setattr(table.room, name, value)
    away = [] if table.running else [member for member in present if gone(member) and member.user_id != user.pk]
    for member in away:
        if seat := table.seat_of(member.user_id):
            hand_seat_to(table, seat, None)
        if table.is_host(member.user_id):
            table.room.host_id = None
        seating.mark_left(table, member)
    seating.enter(
        table, user, to_play=not seating.no_seat(table, user.pk), wanted=_usual_seat(club, user), unasked=True
    )
    table.room.host_id = table.room.host_id or user.pk
    if not (member := table.members[user.pk]).online:
        member.offline_since = table.now


def _usual_seat(club: Club, user: User) -> int | None:
    played = Participant.objects.filter(user=user, match__club=club).order_by("-began_at")
    return played.values_list("seat", flat=True).first()


def _open_another(club: Club, user: User, open_now: int) -> Room:
    if open_now >= MOST_TABLES:
        raise Refused(_("A club can have up to %(count)d tables at once.") % {"count": MOST_TABLES})
    ROOMS_BY_USER.spend(user.pk)
    require_capacity()
    own = _usual_seat(club, user) or 0
    sitters = [user if seat == own else None for seat in range(4)]
    return create_room(sitters, kind=Kind.CLUB, club=club, host=user, watchers_allowed=True, **club.setup)
