"""Clearing away what nobody needs any more. Matches stay."""

from datetime import datetime, timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef

from accounts.deletion import delete_idle_guests
from accounts.models import RetiredUsername
from games.live.registry import sweep
from games.models import Connection, Match, Message, Room
from games.models.chat import MESSAGES_KEPT

EMPTY_ROOMS_KEPT = timedelta(hours=24)
BATCH = 500


@sweep(every=timedelta(minutes=5))
def tidy(now: datetime) -> None:
    Message.objects.filter(sent_at__lt=now - MESSAGES_KEPT).delete()
    Session.objects.filter(expire_date__lt=now).delete()
    RetiredUsername.objects.filter(until__lt=now).delete()
    empty = Room.objects.filter(
        ~Exists(Match.objects.filter(room=OuterRef("pk"), ended_at=None)),
        ~Exists(Connection.objects.filter(member__room=OuterRef("pk"))),
        changed_at__lt=now - EMPTY_ROOMS_KEPT,
    )
    with transaction.atomic():
        # Locked, so that a room that somebody is just entering is left alone.
        ids = list(empty.select_for_update(skip_locked=True).values_list("pk", flat=True)[:BATCH])
        Room.objects.filter(pk__in=ids).delete()

    delete_idle_guests(now)
