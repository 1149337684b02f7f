"""What becomes of a user's days when a guest signs up or in, or somebody takes their data or deletes themselves."""

from contextlib import suppress
from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import gathering_data, guest_absorbed, user_departing
from games.live.editing import RoomGone, editing
from games.live.matches import close_room
from games.models import DailyDay, DailyEntry, Ending, Participant, Room

from . import entries
from .days import days_of
from .scoring import points_and_lead


@receiver(guest_absorbed)
def hand_over(guest: User, user: User, **kwargs: Any) -> None:
    """A day that has closed stays out of the tables, which are final."""
    theirs = list(guest.daily_entries.select_related("day").order_by("day"))
    both = DailyEntry.objects.filter(user__in=(guest, user), day__in=[entry.day_id for entry in theirs])
    # Rooms are locked before days, and with them locked neither entry can gain a result.
    list(Room.objects.select_for_update(no_key=True).filter(pk__in=both.values("room")).order_by("pk"))
    for entry in theirs:
        if own := user.daily_entries.filter(day=entry.day_id).first():
            _merge(DailyEntry.objects.get(pk=entry.pk), own)
            continue
        with entries.changing(entry) as moved:
            moved.user, moved.counts = user, not (user.is_guest or entry.day.closed or moved.struck_at)


def _merge(guests: DailyEntry, own: DailyEntry) -> None:
    """The account's results stand. For the deals beyond them, the guest's play is the account's one attempt."""
    further = not own.day.closed and _progress(guests) > _progress(own)
    _close_room_of(own if further else guests)
    room_id, done = guests.room_id, len(own.results)
    Participant.objects.filter(match__daily_entry=guests).update(in_history=False)
    if further:
        guests.matches.filter(daily_deal__number__gt=done).update(daily_entry=own)
    guests.delete()
    if further:
        Participant.objects.filter(match__daily_entry=own, match__daily_deal__number=1).update(in_history=True)
        with entries.changing(own) as merged:
            merged.results, merged.room_id = merged.results + guests.results[done:], room_id


def _progress(entry: DailyEntry) -> tuple[int, int]:
    """How many deals are over, and how far the next has come."""
    return len(entry.results), entry.matches.filter(ended_at=None).values_list("seq", flat=True).first() or 0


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
    DailyDay.objects.filter(entries__user=user).update(version=F("version") + 1)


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
