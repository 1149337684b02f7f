"""Passing a guest's seats and matches to the user that they have become."""

from contextlib import suppress
from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_absorbed
from games.live.editing import RoomGone, editing
from games.live.table import Table
from games.models import Message, Participant

from .seating import leave


@receiver(guest_absorbed)
def hand_over(guest: User, user: User, **kwargs: Any) -> None:
    for room_id in list(guest.memberships.order_by("room_id").values_list("room_id", flat=True)):
        with suppress(RoomGone), editing(room_id) as table:
            _hand_over_place(table, guest, user)
    # Where both played in one match, the guest's part of it stays nameless.
    shared = Participant.objects.filter(user=user).values("match")
    Participant.objects.filter(user=guest).exclude(match__in=shared).update(user=user)
    Message.objects.filter(author=guest).update(author=user)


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
