"""The room in which one person plays a day's deals, each as a match of one round."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from functools import partial

from django.utils import timezone
from django.utils.translation import gettext as _

from courtpiece_site.core.refusals import Refused
from games.display.drawing import draw
from games.live.deals import Deal, OneRound
from games.live.matches import end_match
from games.live.modes import RoomMode, room_mode
from games.live.registry import Timer
from games.live.table import Table
from games.models import DailyDeal, DailyEntry, Ending, Kind, Match, Member, Round
from games.models.daily import DEALS_A_DAY, end_of
from games.rules import Action, SeatView, Shuffler, Standing, settle

from . import entries, replies, scoring
from .days import DayOfPlayer, days_of


def deal_of(match: Match) -> DailyDeal:
    return DailyDeal.objects.select_related("day").get(pk=match.daily_deal_id or 0)


def kept_from(deal: DailyDeal, user_id: int | None) -> str | None:
    """Why this user may not see the deal's cards, or anybody's play of them."""
    if deal.day.closed:
        return None
    entry = DailyEntry.objects.filter(day=deal.day, user=user_id).first() if user_id else None
    if entry and len(entry.results) >= deal.number:
        return None
    return _("This is one of today's daily deals. Until the day closes, only those who have finished it can see it.")


class DailyDeals(OneRound):
    def first(self, match: Match) -> Deal:
        deal = deal_of(match)
        return Deal(Standing(deal.caller), deal.day.shuffler(deal.shuffle).deck(0))

    def commitment(self, match: Match) -> str:
        return deal_of(match).day.commitment

    def published_shuffle(self, match: Match) -> Shuffler | None:
        deal = deal_of(match)
        return deal.day.shuffler(deal.shuffle) if deal.day.closed else None


@room_mode
class Daily(RoomMode):
    kind, label = Kind.DAILY, Kind.DAILY.label
    deals = DailyDeals()

    def may_start(self, table: Table, user_id: int) -> bool:
        return True

    def withholds(self, match: Match, row: Round | None, user_id: int | None) -> str | None:
        return kept_from(deal_of(match), user_id)

    def choose(self, match: Match, level: str, view: SeatView, late: timedelta, *, own: bool) -> tuple[Action, str]:
        return replies.reply(deal_of(match), view)

    def timers(self, table: Table) -> Iterator[Timer]:
        if match := table.running:
            closes_at = end_of(timezone.localdate(match.began_at))
            yield Timer("close", closes_at, lambda: partial(end_match, ending=Ending.ABANDONED))

    def match_columns(self, table: Table) -> dict[str, object]:
        entry = DailyEntry.objects.filter(room=table.room).first()
        if entry is None or table.now >= end_of(entry.day_id):
            raise Refused(_("That day has closed. There are six new deals."))
        if entry.finished:
            raise Refused(_("You have played all of today's deals."))
        if (deal := entries.next_deal(entry)) is None:
            raise Refused(_("The next deal is still being prepared. Try again in a moment."))
        return {"daily_entry": entry, "daily_deal": deal, "began_at": table.now, "standing_in": False}

    def after_change(self, table: Table) -> None:
        # A move may come after midnight and before the timer.
        if table.running and _has_closed(table, table.running):
            end_match(table, Ending.ABANDONED)

    def after_match(self, table: Table, match: Match) -> None:
        if match.daily_entry is None or _has_closed(table, match):
            return
        assert match.current_round and table.round
        board = table.round.board
        with entries.changing(match.daily_entry) as entry:
            result = scoring.result_of(settle(match.current_round.opening, board)) if board.ending else None
            entry.results, entry.carried = [*entry.results, result, *entry.carried], []

    def is_in_history(self, match: Match) -> bool:
        return deal_of(match).number == 1

    def history_rows(self, matches: Sequence[Match]) -> dict[str, str]:
        days = {
            day.entry.pk: day for day in days_of(DailyEntry.objects.filter(pk__in=[m.daily_entry_id for m in matches]))
        }
        listed = ((match, days.get(match.daily_entry_id or 0)) for match in matches)
        return {match.pk: draw("daily/history_row.html", cache=False, own=day) for match, day in listed if day}

    def title(self, match: Match) -> str:
        return _("Daily deal %(number)s of %(all)s") % {"number": deal_of(match).number, "all": DEALS_A_DAY}

    def menu(self, table: Table, viewer: Member) -> str:
        return draw("daily/menu.html")

    def under_result(self, table: Table, viewer: Member) -> str:
        own, number = _day_at(table)
        line = own.lines[number - 1] if own and number <= len(own.lines) else None
        return draw("daily/result.html", cache=False, own=own, line=line)

    def what_next(self, table: Table, viewer: Member) -> str:
        own, number = _day_at(table)
        deal = own.deals[number - 1] if own else None
        return draw("daily/next.html", cache=False, own=own, deal=deal)


def _has_closed(table: Table, match: Match) -> bool:
    return table.now >= end_of(timezone.localdate(match.began_at))


def _day_at(table: Table) -> tuple[DayOfPlayer | None, int]:
    """The player's day, and the number of the deal on the table."""
    assert table.match
    days = days_of(DailyEntry.objects.filter(pk=table.match.daily_entry_id or 0))
    return (days[0] if days else None), deal_of(table.match).number
