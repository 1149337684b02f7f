"""What the daily deals keep about a person."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.user_data import Kept, UserData
from games.live.editing import RoomGone, editing
from games.live.matches import close_room
from games.live.table import Table
from games.models import DailyDay, DailyEntry, Ending, Participant
from games.notices.sending import notify

from . import entries
from .choosing_deals import locked_day
from .days import DayOfPlayer, days_of
from .news import DealLeftOut
from .scoring import SEAT, points_and_lead


class DailyData(UserData):
    relations = ("games.DailyEntry.user",)
    moderated_models = ("games.DailyEntry",)
    moderators_see = gettext_lazy("Everybody's percentage in the daily deals, a guest's too.")

    def kept(self) -> Iterator[Kept]:
        yield Kept(
            _("Daily deals"),
            _(
                "Your result on each deal, until you delete the account. Anyone can see an account's percentages. "
                "After deletion your results stay only as numbers in each deal's field."
            ),
        )

    def export(self, user: User) -> dict[str, object]:
        return {"daily_deals": map(_exported, days_of(user.daily_entries.order_by("day")))}

    def merge(self, guest: User, user: User, *, same_person: bool) -> None:
        """A day that has closed stays out of the tables, which are final.

        Both users' rooms are locked, so neither entry can gain a result meanwhile. Days are locked here, by date.
        """
        for entry in guest.daily_entries.order_by("day"):
            day = locked_day(entry.day_id)
            if own := user.daily_entries.filter(day=day).first():
                _merge(entry, own)
                continue
            with entries.changing(entry) as moved:
                moved.user, moved.counts = user, not (user.is_guest or day.closed or moved.struck_at)

    def delete(self, user: User) -> None:
        """Their results stay in the fields, as mere counts, so that nobody else's percentage moves."""
        for entry in user.daily_entries.exclude(room=None).order_by("room"):
            _close_room_of(entry)
        # Afterwards, so that no day stays locked while their other rooms are seen to.
        for day in user.daily_entries.values_list("day", flat=True):
            transaction.on_commit(partial(DailyDay.objects.filter(pk=day).update, version=F("version") + 1))


def _exported(own: DayOfPlayer) -> dict[str, object]:
    def result(number: int | None) -> dict[str, int] | None:
        return None if number is None else dict(zip(("points", "tricks_ahead"), points_and_lead(number), strict=True))

    return {
        "day": own.entry.day_id,
        "percentage": own.percentage,
        "results": [*map(result, own.entry.results)],
        "left_out": own.entry.left_out,
        "counts": own.entry.counts,
        "struck_at": own.entry.struck_at,
    }


def _merge(guests: DailyEntry, own: DailyEntry) -> None:
    """The account keeps every deal that it has finished. For those that it has not begun, the guest's play counts.

    If the account is in the middle of a deal that the guest has played too, that deal is left out. Going on with it
    would be playing with cards that have been seen, and taking the guest's result would be a second try.
    """
    is_open, in_mid_deal = not own.day.closed, _is_in_mid_deal(own)
    guests_begun = len(guests.results) + _is_in_mid_deal(guests)
    spoilt = is_open and in_mid_deal and guests_begun > len(own.results)
    begun = len(own.results) + in_mid_deal + len(own.carried)
    beyond = guests.results[begun:] if is_open else []
    goes_on = is_open and guests_begun > begun
    if spoilt:
        # It ends as a deal that was not played out, which adds nothing to the field.
        with suppress(RoomGone), editing(own.room_id or 0) as table:
            close_room(table, Ending.ABANDONED)
    elif goes_on:
        _close_room_of(own)
    if not goes_on:
        _close_room_of(guests)

    Participant.objects.filter(match__daily_entry=guests).update(in_history=False)
    taken = guests.matches.filter(daily_deal__number__range=(begun + 1, begun + len(beyond) + goes_on))
    taken.update(daily_entry=own)
    Participant.objects.filter(match__daily_entry=own, match__daily_deal__number=1).update(in_history=True)
    guests.delete()
    with entries.changing(own) as merged:
        if spoilt:
            merged.left_out.append(len(own.results) + 1)
            notify(own.user_id, DealLeftOut(own.day_id))
        merged.results.extend(beyond)
        merged.left_out.extend(number for number in guests.left_out if is_open and number > begun)
    if goes_on:
        DailyEntry.objects.filter(pk=own.pk).update(room=guests.room_id)


def _is_in_mid_deal(entry: DailyEntry) -> bool:
    """Whether they have called or played in a deal that is not over."""
    table = Table.find_readable(entry.room_id or 0)
    if table is None or table.round is None or not table.running:
        return False
    board = table.round.board
    return bool(board.played_by(SEAT) or (board.caller == SEAT and board.actions))


def _close_room_of(entry: DailyEntry) -> None:
    """A deal in play there counts for nothing."""
    with suppress(RoomGone), editing(entry.room_id or 0) as table:
        if match := table.running:
            match.daily_entry = None
            match.participants.update(in_history=False)
        close_room(table, Ending.ABANDONED)
