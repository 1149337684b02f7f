"""Coming into a room, changing seats in it, and leaving. Each takes a table being edited."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from accounts.models import User
from courtpiece_site.core.refusals import Forbidden, Refused
from games.live.matches import close_room, hand_seat_to
from games.live.table import Table
from games.models import Ending, Member, Seat
from games.notices.news import RoomNews
from games.notices.sending import notify, withdraw
from games.rules import partner_of

from . import news

MOST_WATCHERS = 20
MOST_FORMER_MEMBERS = 50
# The first friend to come is the host's partner.
SEATING_ORDER = (2, 1, 3, 0)


def free_seats(table: Table, user_id: int | None = None) -> list[Seat]:
    """The computer's seats that this user could take. Nobody sees two hands of one match."""
    seats = [table.seats[number] for number in SEATING_ORDER if not table.seats[number].user_id]
    if seats and user_id and table.running:
        held = set(table.running.participants.filter(user=user_id).values_list("seat", flat=True))
        return [seat for seat in seats if held <= {seat.number}]
    return seats


def barrier(table: Table, user_id: int | None) -> str | None:
    """Why this user may not come in at all."""
    member = table.members.get(user_id) if user_id else None
    if table.room.closed_at:
        return _("This room has been closed.")
    if member and member.removed:
        return _("You were removed from this room.")
    return table.mode.closed_to(table, user_id)


def no_seat(table: Table, user_id: int | None) -> str | None:
    return None if free_seats(table, user_id) else _("There is no seat free for you at this table.")


def enter(table: Table, user: User, *, to_play: bool, wanted: int | None = None, unasked: bool = False) -> None:
    """Take a seat, the one `wanted` if it is free, or ask the host for one if a match is running; or come to watch.

    `unasked` is for somebody who needs no host's consent, as nobody does at a table that is open to anyone.
    """
    if table.seat_of(user.pk):
        return
    if reason := barrier(table, user.pk):
        raise Forbidden(reason)
    if to_play and (reason := no_seat(table, user.pk)):
        raise Refused(reason)
    if not (to_play or unasked or table.room.watchers_allowed):
        raise Forbidden(_("The host does not allow watchers."))
    if user.pk not in table.members:
        if not to_play or (table.running and not (unasked or table.room.listed)):
            _make_space_to_watch(table)
        member = table.members[user.pk] = table.former.pop(user.pk, Member(room=table.room, user=user))
        member.left, member.offline_since = False, table.now
        if member.pk is None:
            member.dropped_in_at = table.now if table.room.listed or table.room.was_listed else None
            member.save()
    member = table.members[user.pk]
    member.user = user
    table.mode.welcome(table, member)
    withdraw(user.pk, RoomNews(table.room))
    if table.mode.has_host and table.room.host_id is None:
        table.room.host_id = user.pk
    welcome = (unasked or table.room.listed) and not member.unseated
    if to_play and table.running and not (welcome or table.is_host(user.pk)):
        ask_for_seat(table, member)
    elif to_play:
        seat_member(table, member, min(free_seats(table, user.pk), key=lambda seat: seat.number != wanted))
        if table.room.listed and not table.is_host(user.pk):
            notify_others(table, user.pk, news.DroppedIn(table.room))


def may_sit_down(table: Table, member: Member) -> bool:
    """In the lobby, without asking. Not somebody whom the host has unseated, or a watcher in a locked room."""
    if table.match:
        return False
    welcome = not (member.unseated or table.mode.closed_to(table, member.user_id))
    return bool(table.seat_of(member.user_id)) or table.is_host(member.user_id) or welcome


def sit_down(table: Table, member: Member, seat: Seat) -> None:
    own = table.seat_of(member.user_id)
    if not may_sit_down(table, member):
        raise Forbidden(_("Ask the host for a seat."))
    if seat is own:
        return
    if seat.user_id:
        raise Refused(_("Somebody has just taken that seat."))
    if own is None:
        seat_member(table, member, seat)
        return
    partner = table.seats[partner_of(own.number)].user_id
    swap(table, own, seat)
    if partner:
        notify(partner, news.PartnerMoved(table.room))


def ask_for_seat(table: Table, member: Member) -> None:
    if not member.wants_seat:
        member.wants_seat, member.place_since = True, table.now
    withdraw(member.user_id, RoomNews(table.room))


def seat_member(table: Table, member: Member, seat: Seat) -> None:
    """Seat a watcher. Between matches, whoever sat there becomes one."""
    if table.seat_of(member.user_id) or (table.running and seat not in free_seats(table, member.user_id)):
        raise Refused(_("That seat is not free for them."))
    member.wants_seat, member.place_since = False, table.now
    if not member.online:
        # They have been waiting on the joining page, which has no socket; that was no absence.
        member.offline_since = table.now
    if seat.user_id:
        unseat(table, seat)
    withdraw(member.user_id, RoomNews(table.room))
    hand_seat_to(table, seat, member.user_id)


def unseat(table: Table, seat: Seat) -> None:
    """The computer takes the seat, and its owner stays in the room."""
    member = table.member_at(seat)
    assert member
    member.unseated = True
    hand_seat_to(table, seat, None)
    if not table.is_host(member.user_id):
        notify(member.user_id, news.Unseated(table.room))


def swap(table: Table, first: Seat, second: Seat) -> None:
    one, other = first.user_id, second.user_id
    hand_seat_to(table, second, one)
    hand_seat_to(table, first, other)


def remove(table: Table, member: Member) -> None:
    """Send somebody out for good; the computer takes their seat."""
    member.removed, member.wants_seat = True, False
    vacate(table, member.user_id)


def send_out(table: Table, member: Member) -> None:
    """Remove somebody whose own fault it is."""
    if seat := table.seat_of(member.user_id):
        table.mode.forfeit(table, seat)
    member.removed_by_staff = True
    remove(table, member)


def leave(table: Table, user_id: int) -> None:
    member = table.members.get(user_id)
    if member and not member.removed:
        table.mode.leave(table, member)


def pass_hosting_on(table: Table) -> None:
    heir = next_host(table)
    table.room.host_id = heir.user_id if heir else None
    if heir:
        notify(heir.user_id, news.MadeHost(table.room))


def next_host(table: Table) -> Member | None:
    """Who would host instead: somebody who is here, then a player, and then somebody who did not just drop in."""
    others = [m for m in table.members.values() if m.user_id != table.room.host_id and table.admits(m.user_id)]
    return min(
        others, key=lambda m: (not m.online, table.seat_of(m.user_id) is None, bool(m.dropped_in_at)), default=None
    )


def vacate(table: Table, user_id: int) -> None:
    """Pass on the seat and the hosting of somebody who has gone, and close the room behind the last."""
    if seat := table.seat_of(user_id):
        hand_seat_to(table, seat, None)
    if table.room.host_id == user_id:
        pass_hosting_on(table)
    if table.room.host_id is None and not table.player_seats:
        close_room(table, Ending.ABANDONED)


def _make_space_to_watch(table: Table) -> None:
    if len(table.watchers) < MOST_WATCHERS:
        return
    gone = next((m for m in table.watchers if not m.online and not table.is_host(m.user_id)), None)
    if gone is None:
        raise Refused(_("This room has as many watchers as it can hold. Try again later."))
    mark_left(table, gone)


def mark_left(table: Table, member: Member) -> None:
    if len(table.former) >= MOST_FORMER_MEMBERS:
        table.former.pop(next(iter(table.former))).delete()
    table.former[member.user_id] = table.members.pop(member.user_id)
    member.left, member.wants_seat, member.unseated, member.offline_since = True, False, False, table.now
    member.connections.all().delete()
    withdraw(member.user_id, RoomNews(table.room))


def to_lobby(table: Table) -> None:
    if table.running:
        raise Refused(_("That has to wait until the match is over."))
    table.room.match = table.match = table.round = None


def notify_others(table: Table, actor_id: int | None, what: RoomNews) -> None:
    """Everybody in the room but whoever did it."""
    for user_id in table.members:
        if user_id != actor_id and table.admits(user_id):
            notify(user_id, what)


def change_setup(table: Table, actor_id: int | None, columns: Mapping[str, object]) -> None:
    """`columns` are some or all of those of a `Setup`."""
    if any(getattr(table.room, name) != value for name, value in columns.items()):
        notify_others(table, actor_id, news.RulesChanged(table.room))
    if columns.get("level", table.room.level) != table.room.level:
        table.room.team_levels = None
    for name, value in columns.items():
        setattr(table.room, name, value)
