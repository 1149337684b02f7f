"""Clearing away what nobody needs any more. Matches stay."""

from datetime import datetime, timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef

from accounts.models import RetiredUsername, Sanction, User
from games.live.registry import sweep
from games.models import Case, Connection, Match, Message, Room
from games.models.chat import MESSAGES_KEPT as MESSAGES_KEPT

EMPTY_ROOMS_KEPT = timedelta(hours=24)
IDLE_GUESTS_KEPT = timedelta(days=30)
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
    idle = User.objects.filter(is_guest=True, date_joined__lt=now - IDLE_GUESTS_KEPT)
    idle = idle.exclude(sanctions__in=Sanction.active()).exclude(cases__state=Case.State.OPEN)
    idle = idle.exclude(last_choices__has_key="lessons").filter(puzzle_attempts=None)
    never_played = idle.filter(participations=None, memberships=None, club_players=None, scorepads=None).values_list(
        "pk", flat=True
    )
    User.objects.filter(pk__in=list(never_played[:BATCH])).delete()
