"""The sweeps that run every tournament with nobody in charge."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.http import Http404

from courtpiece_site.core.refusals import Busy
from games.live.registry import sweep
from games.models import ClubPlayer, Event, EventPlayer, Fixture
from games.notices.sending import notify, notify_each
from games.rules import RulesError

from . import draw, entries, log, news, results, rounds, tables
from .absence import GRACE
from .changing import changing
from .scheduling import CHECK_IN
from .sheet import Sheet, State

UNUSED_KEPT = timedelta(days=30)
"""A tournament that never began is deleted this long after its last change, or after it was to start."""
LATE = timedelta(seconds=30)


@sweep(every=timedelta(seconds=1))
def run_events(now: datetime) -> None:
    """Not the edit that ends a match, so that no room's lock is held while a round is paired."""
    with_news = set(_with_news().values_list("round__event", flat=True))
    with_news |= set(Event.objects.filter(next_at__lte=now).values_list("pk", flat=True))
    for event_id in with_news:
        with _on_its_own(event_id), changing(event_id) as event:
            _read_results(event)
            _go_on_if_due(event, now)
    unopened = Fixture.objects.filter(is_open=True, progress=None, round__event__is_online=True)
    for event in Event.objects.filter(pk__in=unopened.values("round__event")):
        with _on_its_own(event.pk):
            tables.open_tables(event)
            # Only to raise its version, so that its pages show the rooms.
            with changing(event.pk):
                pass


@contextmanager
def _on_its_own(event_id: str) -> Iterator[None]:
    """A tournament that is locked, deleted or damaged holds up no other. It is tried again by the next sweep."""
    try:
        yield
    except (Http404, Busy):
        pass
    except RulesError as error:
        logging.getLogger(__name__).error("Tournament %s cannot go on: %s", event_id, error)


def _with_news() -> QuerySet[Fixture]:
    """The tables whose match or scorepad has something that the tournament has not read."""
    deal = Coalesce("match__current_round__number", 0)
    has_stopped = Q(match__room=None) | Q(match__ended_at__isnull=False) | Q(match__room__set_aside_at__isnull=False)
    online = Q(is_open=True, progress__isnull=False) & (has_stopped | ~Q(progress=deal))
    running = Event.objects.filter(ended_at=None).exclude(began_at=None)
    return Fixture.objects.filter(online | Q(scorepad__version__gt=F("scorepad_version")), round__event__in=running)


def _read_results(event: Event) -> None:
    sheet = Sheet(event)
    for row in (
        _with_news().filter(round__event=event).select_related("scorepad", "match__room", "match__current_round")
    ):
        fixture = sheet.fixture(row.pk)
        assert fixture
        if row.scorepad:
            results.read_scorepad(sheet, fixture, row.scorepad)
        else:
            results.read_match(sheet, fixture, row.match)


def _go_on_if_due(event: Event, now: datetime) -> None:
    if event.next_at is None or event.next_at > now:
        return
    if now - event.next_at > LATE:
        # The site was down, so people have yet to come back.
        event.next_at = now + GRACE
        log.write(event, "delayed")
    elif event.began_at:
        # A scorepad may just have taken back the round's last result.
        if not Fixture.objects.filter(round__event=event, is_open=True).exists():
            rounds.go_on(event)
    else:
        try:
            with transaction.atomic():
                rounds.begin(event)
        except draw.TooFew:
            rounds.call_off(event, None, news.TooFew(event))


@sweep(every=timedelta(seconds=10))
def remind(now: datetime) -> None:
    due = Event.objects.filter(reminded=False, began_at=None, ended_at=None, starts_at__lte=now + CHECK_IN)
    for event_id in list(due.values_list("pk", flat=True)):
        with suppress(Http404), changing(event_id) as event:
            if due.filter(pk=event_id).exists():
                event.reminded, sheet = True, Sheet(event)
                absent = (player for player in sheet.players.values() if player.state == State.ENTERED)
                notify_each(sheet.users(absent), news.CheckIn(event))


@sweep(every=timedelta(seconds=5))
def withdraw_those_removed(now: datetime) -> None:
    """Somebody who is removed from a club also leaves its online tournaments."""
    removed = ClubPlayer.objects.filter(
        club=OuterRef("event__club"), user=OuterRef("user"), state=ClubPlayer.State.REMOVED
    )
    unfinished = Event.objects.filter(ended_at=None, is_online=True).exclude(club=None)
    entered = EventPlayer.objects.filter(event__in=unfinished, state__in=(State.ENTERED, State.HERE, State.RESTING))
    for event_id, user_id in list(entered.filter(Exists(removed)).values_list("event", "user")):
        with suppress(Http404, Busy), changing(event_id) as event:
            if player := (sheet := Sheet(event)).player_of(user_id):
                entries.leave(sheet, player)
                notify(user_id, news.TakenOut(event))


@sweep(every=timedelta(hours=1))
def forget_unused_events(now: datetime) -> None:
    long_ago = now - UNUSED_KEPT
    Event.objects.filter(began_at=None, changed_at__lt=long_ago).exclude(starts_at__gt=long_ago).delete()
