"""Showing a change of somebody's settings at the tables where they are."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import settings_changed

from .editing import redraw


@receiver(settings_changed)
def redraw_open_tables(user: User, **kwargs: Any) -> None:
    """A move sends only what it changes, so a new name or new words for the cards would wait for the next round."""
    watched = user.memberships.filter(room__members__connections__isnull=False)
    for room_id in set(watched.values_list("room_id", flat=True)):
        redraw(room_id)
