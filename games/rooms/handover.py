"""What becomes of a user's seats when they change their settings, sign in as a guest, or delete themselves."""

from contextlib import suppress
from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_absorbed, settings_changed, user_departing
from games.live.editing import RoomGone, editing
from games.live.matches import hand_seat_to
from games.live.table import Table
from games.models import Message, Participant

from .seating import leave


@receiver(settings_changed)
def redraw_open_tables(user: User, **kwargs: Any) -> None:
    """A move sends only what it changes, so a new name or new words for the cards would wait for the next round."""
    for room_id in list(user.memberships.filter(offline_since=None).values_list("room_id", flat=True)):
        with suppress(RoomGone), editing(room_id) as table:
            table.talk_changed = True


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
    for other in table.members.values():
        if guest.pk in other.muted:
            other.muted = sorted({*other.muted, user.pk} - {guest.pk, other.user_id})
            other.save(update_fields=["muted"])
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
