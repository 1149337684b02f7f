"""The one way to change a tournament: under its lock, and with all that follows from the change."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.http import Http404
from django.utils import timezone

from courtpiece_site.core.database import all_or_nothing
from games.clubs.entries import enter_match
from games.models import Event, EventPlayer, EventRound, Match

from .sheet import Sheet, State

PAUSE_ONLINE, PAUSE_WITH_REAL_CARDS = timedelta(seconds=20), timedelta(minutes=2)
"""Between a round's last result and the next round. With real cards it is the time to dispute that result."""


def locked(event_id: str) -> Event:
    if (event := Event.objects.select_for_update(no_key=True).filter(pk=event_id).first()) is None:
        raise Http404
    return event


@contextmanager
def changing(event_id: str) -> Iterator[Event]:
    """Assign to the event's columns to change them. Its lock is taken after a club's, and before any room's."""
    with all_or_nothing():
        yield (event := locked(event_id))
        # Django clears the id of a row that has been deleted.
        if event.pk:
            _follow_results(Sheet(event))
            event.version, event.changed_at = event.version + 1, timezone.now()
            event.save()


def _follow_results(sheet: Sheet) -> None:
    event, round = sheet.event, sheet.latest
    if round and any(fixture.is_open for fixture in sheet.fixtures_of(round)):
        EventRound.objects.filter(pk=round.pk).update(finished_at=None)
        event.next_at = None
    elif round and not round.finished_at:
        finish_round(round)
        pause = PAUSE_ONLINE * settings.PACE if event.is_online else PAUSE_WITH_REAL_CARDS
        event.next_at = timezone.now() + pause if event.is_running else None
    _award_title(sheet)


def finish_round(round: EventRound) -> None:
    """Its matches go in the club's ledger only now, since a ledger would show the result of a shared deal."""
    round.finished_at = timezone.now()
    round.save()
    for match in Match.objects.filter(fixture__round=round, club__isnull=False):
        enter_match(match)


def _award_title(sheet: Sheet) -> None:
    event = sheet.event
    podium = sheet.podium if event.ended_at and not event.called_off else []
    first = (player for place, entrant in podium if place == 1 for player in sheet.people_of(entrant))
    winners = {player.pk for player in first if not player.is_computer and player.state != State.ENTERED}
    if winners != {pk for pk, player in sheet.players.items() if player.has_title}:
        EventPlayer.objects.filter(event=event).update(has_title=False)
        EventPlayer.objects.filter(pk__in=winners).update(has_title=True)
