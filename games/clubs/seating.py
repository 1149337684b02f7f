"""Finding a member a seat at one of the club's tables."""

from django.db.models import Prefetch
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from courtpiece_site.core.limits import ROOMS_BY_USER
from courtpiece_site.core.refusals import Forbidden, Refused
from games.live.capacity import require_capacity
from games.live.editing import editing
from games.live.matches import create_room, hand_seat_to
from games.live.table import Table
from games.models import Club, Kind, Member, Participant, Room
from games.notices.sending import notify
from games.room_base import seating

from . import line, news, nights

MOST_TABLES = 10


def open_rooms(club: Club) -> list[Room]:
    present = Prefetch("members", Member.objects.filter(left=False, removed=False).select_related("user"))
    rooms = club.rooms.filter(closed_at=None, set_aside_at=None).order_by("pk")
    return list(rooms.select_related("match").prefetch_related("seats", present))


def sit(club: Club, user: User, wanted: str = "") -> Room:
    """Under the club's lock. With no `wanted`, they go to the table that needs them most.

    On a club night nobody then waits in line: if every table is full, another opens.

    `wanted` is a room's code; or "new"; or "other", for any table but their own that lacks a player, or else a new one.
    """
    rooms = open_rooms(club)
    own = next((room for room in rooms if _has_a_place(room, user)), None)
    left_waiting: list[Member] = []
    if own and wanted and wanted != own.code:
        with editing(own.pk) as table:
            if table.running and table.seat_of(user.pk):
                raise Refused(_("You are in a match at another of the club's tables. Leave that one first."))
            seating.leave(table, user.pk)
            left_waiting = line.waiting(table)
    if wanted == "other":
        choices = [room for room in rooms if room != own and _lacks_a_player(room, counting_absent=True)]
    elif not (wanted or own) and nights.is_on(club):
        choices = sorted((room for room in rooms if _seats_in_use(room) < 4), key=_seats_in_use, reverse=True)
    elif wanted:
        choices = [room for room in rooms if room.code == wanted]
    else:
        choices = sorted(rooms, key=lambda room: (room != own, not _lacks_a_player(room)))
    for room in choices:
        with editing(room.pk) as table:
            if (reason := seating.barrier(table, user.pk)) and not _may_return(table, user):
                if wanted == room.code:
                    raise Forbidden(reason)
                continue
            _seat(table, club, user)
        return room
    room = _open_another(club, user, len(rooms))
    for member in left_waiting:
        notify(member.user_id, news.SecondTable(club))
    return room


def _has_a_place(room: Room, user: User) -> bool:
    """A seat, or a place in the line."""
    in_line = any(member.user_id == user.pk and member.wants_seat for member in room.members.all())
    return in_line or any(seat.user_id == user.pk for seat in room.seats.all())


def _is_new_evening(table: Table) -> bool:
    present = [member for member in table.members.values() if not member.removed]
    return not table.running and all(line.has_gone_home(table, member) for member in present)


def _may_return(table: Table, user: User) -> bool:
    """What a host decided lasts for one evening, and what a moderator decided for as long as the room."""
    member = table.members.get(user.pk)
    by_staff = table.room.locked_by_staff or (member and member.removed_by_staff)
    return bool(table.seat_of(user.pk)) or (_is_new_evening(table) and not (by_staff or table.room.closed_at))


def _begin_evening(table: Table, club: Club) -> None:
    seating.to_lobby(table)
    table.room.host_id, table.room.locked, table.room.watchers_allowed = None, False, True
    for name, value in club.setup.items():
        setattr(table.room, name, value)
    for member in list(table.members.values()):
        if member.removed and not member.removed_by_staff:
            member.removed = False
            seating.mark_left(table, member)


def _seats_in_use(room: Room) -> int:
    """By people who are there, who are on their way, or who have a place in a match that is being played."""
    running, lately = room.match and not room.match.ended_at, timezone.now() - line.GONE_HOME_AFTER
    staying = {each.user_id for each in room.members.all() if running or (each.offline_since or lately) >= lately}
    return sum(seat.user_id in staying for seat in room.seats.all())


def _lacks_a_player(room: Room, *, counting_absent: bool = False) -> bool:
    """People are there, and fewer than four."""
    there = {member.user_id for member in room.members.all() if member.online or counting_absent}
    return 0 < sum(seat.user_id in there for seat in room.seats.all()) < 4


def _seat(table: Table, club: Club, user: User) -> None:
    if _is_new_evening(table):
        _begin_evening(table, club)
    others = [member for member in table.members.values() if not member.removed and member.user_id != user.pk]
    for member in [] if table.running else [member for member in others if line.has_gone_home(table, member)]:
        if seat := table.seat_of(member.user_id):
            hand_seat_to(table, seat, None)
        if table.is_host(member.user_id):
            table.room.host_id = None
        seating.mark_left(table, member)
    line.fill_free_seats(table)
    to_play = not seating.no_seat(table, user.pk)
    seating.enter(table, user, to_play=to_play, wanted=_usual_seat(club, user), unasked=True)
    table.room.host_id = table.room.host_id or user.pk
    if not (member := table.members[user.pk]).online:
        member.offline_since = table.now
    if not table.seat_of(user.pk):
        seating.ask_for_seat(table, member)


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
    room = create_room(sitters, kind=Kind.CLUB, club=club, host=user, watchers_allowed=True, **club.setup)
    with editing(room.pk) as table:
        table.mode.welcome(table, table.members[user.pk])
    return room
