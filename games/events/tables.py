"""The rooms in which an online round is played."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Q

from courtpiece_site.core.database import all_or_nothing
from games.live.clocks import hold_seat
from games.live.editing import RoomGone, editing
from games.live.errors import RoomUnreadable
from games.live.matches import begin_match, create_room, end_match
from games.models import Ending, Event, EventPlayer, Fixture, Kind, Room
from games.notices.sending import notify_each, withdraw_all
from games.room_base.setup import Setup

from . import news
from .changing import locked
from .sheet import Sheet, State

CLOCK = 30
"""Seconds a turn."""


def open_tables(event: Event) -> None:
    """Each in a transaction of its own, so that the first players are on their way while the last table is laid."""
    sheet = Sheet(event)
    for fixture in sheet.fixtures_of(sheet.latest):
        if fixture.is_open and fixture.progress is None:
            with all_or_nothing():
                locked(event.pk)
                if Fixture.objects.filter(pk=fixture.pk, is_open=True, progress=None).exists():
                    _open(sheet, fixture)


def _open(sheet: Sheet, fixture: Fixture) -> None:
    event, numbers = sheet.event, [number for side in fixture.sides for number in side]
    # Read again under the lock, since somebody may just have signed in or been deleted.
    now = event.players.filter(entrant__number__in=numbers).exclude(state=State.REPLACED)
    by_side = sorted(now.select_related("user", "entrant"), key=lambda player: numbers.index(player.entrant.number))
    players: list[EventPlayer] = [by_side[place] for place in (0, 2, 1, 3)]
    room = create_room(
        [player.user if player.has_a_seat else None for player in players],
        kind=Kind.SHARED if event.shared_deals else Kind.EVENT,
        **Setup(event.rules, clock=CLOCK).columns(),
    )
    with editing(room.pk) as table:
        for player, seat in zip(players, table.seats, strict=True):
            if member := table.member_at(seat):
                member.namesake = sheet.namesakes.get(player.pk, 1)
        shared = {"secret": fixture.round.secret} if event.shared_deals else {}
        time_limit = table.now + timedelta(minutes=event.round_minutes)
        match = begin_match(table, club_id=event.club_id, time_limit=time_limit, **shared)
        for player, seat in zip(players, table.seats, strict=True):
            if seat.user_id and not player.is_here:
                hold_seat(table, seat)
        Fixture.objects.filter(pk=fixture.pk).update(match=match, progress=0)
        notify_each(sheet.users(players), news.TableReady(event, room))


def stop(event: Event, fixture: Fixture) -> None:
    """Its match, if it is still being played, ends with no winner. Nobody is called to its table any longer."""
    if room := Room.objects.filter(match=fixture.match_id).exclude(match=None).first():
        withdraw_all(Q(topic=news.EventNews(event).topic(), link=room.get_absolute_url()))
        with suppress(RoomGone, RoomUnreadable), editing(room.pk) as table:
            if table.running:
                end_match(table, Ending.ABANDONED)
