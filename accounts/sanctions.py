"""Imposing and lifting sanctions, and keeping `User.banned_until` true to them."""

from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from .models import Sanction, User
from .sessions import close_sockets
from .signals import guest_absorbed

FOR_GOOD = datetime(9999, 1, 1, tzinfo=UTC)


@transaction.atomic
def impose(user: User, kind: str, reason: str, length: timedelta | None) -> Sanction:
    """It takes the place of any of its kind that is in force."""
    User.lock(user.pk)
    Sanction.active().filter(user=user, kind=kind).update(lifted_at=timezone.now(), replaced=True)
    until = timezone.now() + length if length else None
    sanction = Sanction.objects.create(user=user, kind=kind, reason=reason, until=until)
    _note_ban(user)
    return sanction


@transaction.atomic
def lift(sanction: Sanction) -> bool:
    """Returns False if it had already ended."""
    User.lock(sanction.user_id)
    lifted = Sanction.active().filter(pk=sanction.pk).update(lifted_at=timezone.now())
    if lifted:
        # A database from an earlier release can hold several of a kind at once.
        Sanction.active().filter(user=sanction.user_id, kind=sanction.kind).update(lifted_at=timezone.now())
    _note_ban(sanction.user)
    return bool(lifted)


@receiver(guest_absorbed)
def follow_the_guest(guest: User, user: User, same_person: bool, **kwargs: Any) -> None:
    if same_person and guest.sanctions.update(user=user):
        _note_ban(user)


def _note_ban(user: User) -> None:
    ban = Sanction.in_force(user.pk, Sanction.Kind.BAN)
    user.banned_until = (ban.until or FOR_GOOD) if ban else None
    user.save(update_fields=["banned_until"])
    if ban:
        close_sockets(user.pk)
