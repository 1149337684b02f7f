"""A person's attempt at a day: beginning it, adding a result, and whether it counts."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.live.capacity import require_capacity
from games.live.editing import editing
from games.live.errors import RoomUnreadable
from games.live.isolation import set_aside
from games.live.matches import begin_match, create_room
from games.live.table import Table
from games.models import DailyDay, DailyDeal, DailyEntry, Kind, Participant, Room
from games.models.daily import DEALS_A_DAY
from games.room_base.setup import Setup

from .choosing_deals import ask_for, day_on, locked_day
from .scoring import RULES


def play(user: User) -> Room | None:
    """The room in which their next deal of today lies dealt. None if they have played all that there are so far."""
    day = day_on(timezone.localdate())
    ask_for(day.date)
    with transaction.atomic():
        # Two tabs that start together must find one entry and one room.
        User.require_lock(user.pk)
        entry = DailyEntry.objects.get_or_create(day=day, user=user, defaults={"counts": not user.is_guest})[0]
        if (deal := next_deal(entry)) is None:
            return None
        if entry.room is None or not _is_usable(entry.room):
            require_capacity()
            _discard_tries(entry, deal)
            setup = Setup(
                RULES, level=DailyDay.objects.get(pk=day.pk).level, speed=Setup.last_of(user, Kind.SOLO).speed
            )
            entry.room = create_room([user, None, None, None], kind=Kind.DAILY, host=user, **setup.columns())
            entry.save(update_fields=["room"])
        with editing(entry.room.pk) as table:
            if not table.running:
                begin_match(table)
    return entry.room


def _is_usable(room: Room) -> bool:
    if room.closed_at or room.set_aside_at:
        return False
    try:
        Table.load(room)
    except RoomUnreadable as error:
        set_aside(room.pk, error)
        return False
    return True


def _discard_tries(entry: DailyEntry, deal: DailyDeal) -> None:
    """A deal that was in play in a damaged room is dealt again. Should that room be mended, it counts for nothing."""
    tries = entry.matches.filter(daily_deal=deal)
    Participant.objects.filter(match__in=tries).update(in_history=False)
    tries.update(daily_entry=None)


def next_deal(entry: DailyEntry) -> DailyDeal | None:
    """The one that is being played, or is to be. None if it has not been made."""
    return DailyDeal.objects.filter(day=entry.day_id, number=len(entry.results) + 1).first()


@contextmanager
def changing(entry: DailyEntry) -> Iterator[DailyEntry]:
    """The entry afresh, under its day's lock. The deals' fields follow whatever is assigned to it."""
    with transaction.atomic():
        day = locked_day(entry.day_id)
        fresh = DailyEntry.objects.get(pk=entry.pk)
        before = _counted(fresh)
        yield fresh
        fresh.finished = len(fresh.results) == DEALS_A_DAY
        # Not its room, which is set under its user's lock.
        fresh.save(update_fields=["user", "results", "left_out", "carried", "finished", "counts", "struck_at"])
        after = _counted(fresh)
        for deal in day.deals.filter(number__in={number for number, _result in before ^ after}):
            for results, step in ((before, -1), (after, 1)):
                if result := dict(results).get(deal.number):
                    deal.field[result] = deal.field.get(result, 0) + step
            deal.field = {result: count for result, count in deal.field.items() if count}
            deal.save(update_fields=["field"])
        DailyDay.objects.filter(pk=day.pk).update(version=F("version") + 1)


def _counted(entry: DailyEntry) -> set[tuple[int, str]]:
    """(the deal's number, the result) for all that it adds to the fields."""
    results = enumerate(entry.results if entry.counts else (), 1)
    return {(number, str(result)) for number, result in results if result is not None}
