"""Calling a club to its table: "I can play now", and a table that is one short."""

from datetime import datetime, timedelta

from django.db.models import Count, F, Max, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.blocks import blocks_of
from courtpiece_site.core.limits import CALLS_TO_PLAY_BY_USER
from games.live.registry import sweep
from games.models import Club, ClubPlayer, Member, Notice
from games.notices.sending import notify_each, withdraw_all

from . import membership
from .night_news import CanPlayNow, TableNeedsOne

CAN_PLAY_FOR = timedelta(minutes=30)
SHORT_FOR = timedelta(seconds=30)
"""The fourth may be on their way."""
BETWEEN_CALLS = timedelta(hours=2)


def say_can_play(player: ClubPlayer) -> None:
    """Under the club's lock. Saying it again meanwhile tells nobody."""
    now, user_id = timezone.now(), player.user_id or 0
    if player.can_play_until and player.can_play_until > now:
        return
    CALLS_TO_PLAY_BY_USER.spend(user_id)
    player.can_play_until = now + CAN_PLAY_FOR
    player.save()
    notify_each(_away_from_the_table(player.club) - {user_id, *blocks_of(user_id)}, CanPlayNow(player.club, player))


def take_back(player: ClubPlayer) -> None:
    ClubPlayer.objects.filter(pk=player.pk).update(can_play_until=None)
    withdraw_all(Q(event=CanPlayNow.event, link=CanPlayNow(player.club, player).link()))


def _away_from_the_table(club: Club) -> set[int]:
    there = Member.objects.filter(room__club=club, room__closed_at=None, offline_since=None, left=False)
    return set(membership.members(club).exclude(user__in=there.values("user")).values_list("user", flat=True))


@sweep(every=timedelta(seconds=5))
def call_for_a_fourth(now: datetime) -> None:
    """Three people are seated and there, and the last seat is nobody's."""
    seated = Member.objects.filter(room__club__isnull=False, room__closed_at=None, room__seats__user=F("user"))
    tables = seated.filter(room__locked=False, room__locked_by_staff=False).values("room", "room__club").order_by()
    counted = tables.annotate(
        seats=Count("pk"),
        there=Count("pk", filter=Q(offline_since=None)),
        since=Max(Coalesce("place_since", "room__created_at")),
    )
    short = counted.filter(seats=3, there=3, since__lt=now - SHORT_FOR).values_list("room__club", flat=True)
    clubs = list(Club.objects.filter(pk__in=list(short)))
    untrue = Notice.objects.filter(expires_at__range=(now, now + TableNeedsOne.true_for), event=TableNeedsOne.event)
    if ids := list(untrue.exclude(topic__in=[TableNeedsOne(club).topic() for club in clubs]).values_list("pk")):
        withdraw_all(Q(pk__in=[pk for (pk,) in ids]))
    lately = now - BETWEEN_CALLS
    for club in (club for club in clubs if (club.called_for_one_at or lately) <= lately):
        # Only the sweep that stores the time goes on to call.
        if Club.objects.filter(pk=club.pk).exclude(called_for_one_at__gt=lately).update(called_for_one_at=now):
            notify_each(_away_from_the_table(club), TableNeedsOne(club))
