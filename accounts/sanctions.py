"""Imposing and lifting sanctions, and keeping `User.banned_until` true to them."""

from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from .models import Sanction, User
from .sessions import close_sockets

FOR_GOOD = datetime(9999, 1, 1, tzinfo=UTC)


@transaction.atomic
def impose(user: User, kind: str, reason: str, length: timedelta | None) -> Sanction:
    """It takes the place of any of its kind that is in force."""
    User.lock(user.pk)
    Sanction.active().filter(user=user, kind=kind).update(lifted_at=timezone.now(), replaced=True)
    until = timezone.now() + length if length else None
    sanction = Sanction.objects.create(user=user, kind=kind, reason=reason, until=until)
    note_ban(user)
    return sanction


@transaction.atomic
def lift(sanction: Sanction) -> bool:
    """Returns False if it had already ended."""
    User.lock(sanction.user_id)
    lifted = Sanction.active().filter(pk=sanction.pk).update(lifted_at=timezone.now())
    if lifted:
        # A database from an earlier release can hold several of a kind at once.
        Sanction.active().filter(user=sanction.user_id, kind=sanction.kind).update(lifted_at=timezone.now())
    note_ban(sanction.user)
    return bool(lifted)


def note_ban(user: User) -> None:
    ban = Sanction.in_force(user.pk, Sanction.Kind.BAN)
    user.banned_until = (ban.until or FOR_GOOD) if ban else None
    user.save(update_fields=["banned_until"])
    if ban:
        close_sockets(user.pk)
