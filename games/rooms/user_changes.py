"""What becomes of a user's seats when they change their settings, sign in as a guest, or delete themselves."""

from contextlib import suppress
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.signals import checking_transfer, guest_absorbed, settings_changed, user_departing
from courtpiece_site.core.refusals import Refused
from games.live.editing import RoomGone, editing, redraw
from games.live.matches import hand_seat_to
from games.live.table import Table
from games.models import Message, Participant
from games.notices.sending import tell_member

from .seating import leave


@receiver(settings_changed)
def redraw_open_tables(user: User, **kwargs: Any) -> None:
    """A move sends only what it changes, so a new name or new words for the cards would wait for the next round."""
    watched = user.memberships.filter(room__members__connections__isnull=False)
    for room_id in set(watched.values_list("room_id", flat=True)):
        redraw(room_id)


@receiver(checking_transfer)
def refuse_a_second_place(guest: User, user: User, **kwargs: Any) -> None:
    for room_id in guest.seats.filter(room__closed_at=None).values_list("room_id", flat=True):
        if (table := Table.find_readable(room_id)) and _cannot_take_over(table, user):
            text = _("This browser already has a place in room %(code)s. The link still works: open it in another one.")
            raise Refused(text % {"code": table.room.code})


@receiver(guest_absorbed)
def hand_over(guest: User, user: User, **kwargs: Any) -> None:
    for room_id in _rooms_of(guest):
        with suppress(RoomGone), editing(room_id) as table:
            _hand_over_place(table, guest, user)
    # Where both played in one match, the guest's part of it stays nameless.
    shared = Participant.objects.filter(user=user).values("match")
    Participant.objects.filter(user=guest).exclude(match__in=shared).update(user=user)
    # What a guest who is on a moderator's record said stays theirs.
    if guest.is_active:
        Message.objects.filter(author=guest).update(author=user)


@receiver(user_departing)
def leave_every_room(user: User, **kwargs: Any) -> None:
    for room_id in _rooms_of(user):
        with suppress(RoomGone), editing(room_id) as table:
            leave(table, user.pk)
            if seat := table.seat_of(user.pk):
                table.mode.forfeit(table, seat)
                hand_seat_to(table, seat, None)


def _rooms_of(user: User) -> list[int]:
    # In one order, so that two of these cannot each hold a room that the other wants.
    return list(user.memberships.order_by("room_id").values_list("room_id", flat=True))


def _cannot_take_over(table: Table, user: User) -> bool:
    own = table.members.get(user.pk)
    has_played = table.running and table.running.participants.filter(user=user).exists()
    return bool(table.seat_of(user.pk) or has_played or (own and own.removed))


def _hand_over_place(table: Table, guest: User, user: User) -> None:
    everyone = table.members | table.former
    for other in everyone.values():
        if guest.pk in other.muted:
            other.muted = sorted({*other.muted, user.pk} - {other.user_id})
    member, own = everyone.get(guest.pk), everyone.get(user.pk)
    if member is None or (own and (member.left or member.removed)):
        return
    if _cannot_take_over(table, user):
        seated = table.seat_of(guest.pk)
        leave(table, guest.pk)
        if seated:
            tell_member(table, user.pk, "guest_seat_lost")
        return
    if own:
        member.wins, member.muted = member.wins + own.wins, sorted({*member.muted, *own.muted} - {user.pk})
        table.former.pop(user.pk, None)
        own.delete()
    among = table.former if member.left else table.members
    among[user.pk] = among.pop(guest.pk)
    member.connections.all().delete()
    member.user, member.offline_since = user, member.offline_since or table.now
    if seat := table.seat_of(guest.pk):
        seat.user = user
    if table.room.host_id == guest.pk:
        table.room.host = user
