"""What becomes of a user's days when a guest signs up or in, or somebody takes their data or deletes themselves."""

from contextlib import suppress
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import gathering_data, guest_absorbed, user_departing
from games.live.editing import RoomGone, editing
from games.live.matches import close_room
from games.models import DailyDay, DailyEntry, Ending, Participant, Room

from . import entries
from .days import days_of
from .scoring import SEAT, points_and_lead


@receiver(guest_absorbed)
def hand_over(guest: User, user: User, **kwargs: Any) -> None:
    """A day that has closed stays out of the tables, which are final."""
    theirs = list(guest.daily_entries.select_related("day").order_by("day"))
    if theirs:
        # Rooms are locked before days, and with them locked neither entry can gain a result.
        own_rooms = user.daily_entries.filter(day__in=[entry.day_id for entry in theirs]).values("room")
        rooms = Room.objects.filter(Q(pk__in=guest.memberships.values("room")) | Q(pk__in=own_rooms))
        list(rooms.select_for_update(no_key=True).order_by("pk"))
    for entry in theirs:
        if own := user.daily_entries.filter(day=entry.day_id).first():
            _merge(DailyEntry.objects.get(pk=entry.pk), own)
            continue
        with entries.changing(entry) as moved:
            moved.user, moved.counts = user, not (user.is_guest or entry.day.closed or moved.struck_at)


def _merge(guests: DailyEntry, own: DailyEntry) -> None:
    """The account keeps every deal in which it has played. For those beyond, the guest's play is its one attempt."""
    in_mid_deal = _is_in_mid_deal(own)
    begun = len(own.results) + in_mid_deal + len(own.carried)
    beyond = [] if own.day.closed else guests.results[begun:]
    goes_on = not (own.day.closed or in_mid_deal) and len(guests.results) + _is_in_mid_deal(guests) > begun
    _close_room_of(own if goes_on else guests)
    Participant.objects.filter(match__daily_entry=guests).update(in_history=False)
    taken = guests.matches.filter(daily_deal__number__range=(begun + 1, begun + len(beyond) + goes_on))
    taken.update(daily_entry=own)
    Participant.objects.filter(match__daily_entry=own, match__daily_deal__number=1).update(in_history=True)
    guests.delete()
    with entries.changing(own) as merged:
        (merged.carried if in_mid_deal else merged.results).extend(beyond)
    if goes_on:
        DailyEntry.objects.filter(pk=own.pk).update(room=guests.room_id)


def _is_in_mid_deal(entry: DailyEntry) -> bool:
    """Whether they have called or played in a deal that is not over."""
    match = entry.matches.filter(ended_at=None).first()
    if match is None or match.current_round is None:
        return False
    board = match.current_round.replay(match.rules).board
    return bool(board.played_by(SEAT) or (board.caller == SEAT and board.actions))


def _close_room_of(entry: DailyEntry) -> None:
    """A deal in play there counts for nothing."""
    with suppress(RoomGone), editing(entry.room_id or 0) as table:
        if match := table.running:
            match.daily_entry = None
            match.participants.update(in_history=False)
        close_room(table, Ending.ABANDONED)


@receiver(user_departing)
def leave_the_tables(user: User, **kwargs: Any) -> None:
    """Their results stay in the fields, as mere counts, so that nobody else's percentage moves."""
    for entry in user.daily_entries.exclude(room=None).order_by("room"):
        _close_room_of(entry)
    # Afterwards, so that no day stays locked while their other rooms are seen to.
    for day in user.daily_entries.values_list("day", flat=True):
        transaction.on_commit(partial(DailyDay.objects.filter(pk=day).update, version=F("version") + 1))


@receiver(gathering_data)
def days_played(user: User, **kwargs: Any) -> dict[str, object]:
    def result(number: int | None) -> dict[str, int] | None:
        return None if number is None else dict(zip(("points", "tricks_ahead"), points_and_lead(number), strict=True))

    days = (
        {
            "day": own.entry.day_id,
            "percentage": own.percentage,
            "results": [*map(result, own.entry.results)],
            "counts": own.entry.counts,
            "struck_at": own.entry.struck_at,
        }
        for own in days_of(user.daily_entries.order_by("day"))
    )
    return {"daily_deals": days}
