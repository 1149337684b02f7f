"""What becomes of a user's seats when, as a guest, they sign in, and when they delete themselves."""

from contextlib import suppress
from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_absorbed, user_departing
from games.live.editing import RoomGone, editing
from games.live.matches import hand_seat_to
from games.live.table import Table
from games.models import Message, Participant

from .seating import leave


@receiver(guest_absorbed)
def hand_over(guest: User, user: User, **kwargs: Any) -> None:
    for room_id in _rooms_of(guest):
        with suppress(RoomGone), editing(room_id) as table:
            _hand_over_place(table, guest, user)
    # Where both played in one match, the guest's part of it stays nameless.
    shared = Participant.objects.filter(user=user).values("match")
    Participant.objects.filter(user=guest).exclude(match__in=shared).update(user=user)
    Message.objects.filter(author=guest).update(author=user)


@receiver(user_departing)
def leave_every_room(user: User, **kwargs: Any) -> None:
    for room_id in _rooms_of(user):
        with suppress(RoomGone), editing(room_id) as table:
            leave(table, user.pk)
            if seat := table.seat_of(user.pk):
                user.participations.filter(pk=seat.participant_id or 0).update(left=bool(table.running))
                hand_seat_to(table, seat, None)


def _rooms_of(user: User) -> list[int]:
    # In one order, so that two of these cannot each hold a room that the other wants.
    return list(user.memberships.order_by("room_id").values_list("room_id", flat=True))


def _hand_over_place(table: Table, guest: User, user: User) -> None:
    own = table.members.get(user.pk)
    has_played = table.running and table.running.participants.filter(user=user).exists()
    if table.seat_of(user.pk) or has_played or (own and own.removed):
        leave(table, guest.pk)
        return
    if own:
        own.delete()
    member = table.members[user.pk] = table.members.pop(guest.pk)
    member.connections.all().delete()
    member.user, member.offline_since = user, member.offline_since or table.now
    member.save()
    if seat := table.seat_of(guest.pk):
        seat.user = user
        seat.save(update_fields=["user"])
    if table.room.host_id == guest.pk:
        table.room.host = user
