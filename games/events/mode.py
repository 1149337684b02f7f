"""A tournament's table. The tournament seats it, nobody watches, and no seat passes to another person."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.display.drawing import draw, isolated, joined
from games.live.clocks import give_back_seat
from games.live.deals import Deal, DealSource
from games.live.matches import end_match
from games.live.modes import RoomMode, room_mode
from games.live.publishing import once_per_table
from games.live.registry import AT_ONCE, Timer
from games.live.scenes import lineup_of
from games.live.table import Phase, Table
from games.models import Ending, Fixture, Kind, Match, Member, Round, Seat
from games.room_base.seating import send_out
from games.rules import Card, Result, Shuffler, Standing

from . import absence


def _limit_of(match: Match) -> datetime | None:
    """A match to a target cannot be drawn, so it goes on past its time limit while it is level."""
    return match.time_limit if match.rules.deals or match.score_0 != match.score_1 else None


def _winner(match: Match) -> int | None:
    """Of a match that is ending. A side for which the stand-in mostly played cannot be its winner."""
    if absent := absence.forfeits(absence.mark_those_played_for(match)):
        return 1 - absent[0] if len(absent) == 1 else None
    return None if match.score_0 == match.score_1 else match.score.index(max(match.score))


class UntilTheTimeLimit(DealSource):
    def is_over(self, match: Match, last: Result) -> bool:
        limit = _limit_of(match)
        return last.standing.is_over(match.rules) or bool(limit and limit <= timezone.now())

    def winner(self, match: Match, last: Result) -> int | None:
        return _winner(match)


class SharedDeals(UntilTheTimeLimit):
    """The match's secret is that of its whole round."""

    shuffled, shared = False, True

    def first(self, match: Match) -> Deal:
        return Deal(Standing(0), _shuffler(match).shared_deck(0))

    def next(self, match: Match, last: Result) -> Deal:
        return Deal(last.standing, _shuffler(match).shared_deck(last.standing.rounds))

    def redeal(self, match: Match) -> Sequence[Card]:
        assert match.current_round
        return _shuffler(match).shared_deck(match.current_round.number - 1, redeal=True)

    def commitment(self, match: Match) -> str:
        return match.commitment

    def published_shuffle(self, match: Match) -> Shuffler | None:
        return None if _is_still_played(match) else _shuffler(match)


def _shuffler(match: Match) -> Shuffler:
    return Shuffler(bytes.fromhex(match.secret), shared=True)


def _is_still_played(match: Match) -> bool:
    return Fixture.objects.filter(match=match, round__finished_at=None).exists()


@room_mode
class EventTable(RoomMode):
    kind, label = Kind.EVENT, Kind.EVENT.label
    deals = UntilTheTimeLimit()
    has_chat = can_report = has_clocks = shows_absence = waits_for_players = True

    def closed_to(self, table: Table, user_id: int | None) -> str | None:
        return _("This is a tournament's table. It is only for the four who were drawn to it.")

    def chat_closed(self, table: Table) -> str | None:
        if table.phase in (Phase.CALLING, Phase.PLAYING):
            return _("In a tournament, talk opens between deals, since any phrase could be a code.")
        return None

    def salts_due(self, table: Table, match: Match, online: list[bool]) -> datetime | None:
        if not absence.is_ready(table):
            return None
        return super().salts_due(table, match, online) if any(online) else AT_ONCE

    def timers(self, table: Table) -> Iterator[Timer]:
        if match := table.running:
            yield from absence.forfeit_timers(table, match)
            if table.phase == Phase.ROUND_OVER and (limit := _limit_of(match)):
                yield Timer("limit", limit, lambda: _end_at_the_limit, prompt=True, penalty=True)

    def expel(self, table: Table, member: Member) -> None:
        if table.running:
            send_out(table, member)

    def forfeit(self, table: Table, seat: Seat) -> None:
        if match := table.running:
            match.participants.filter(pk=seat.participant_id or 0).update(left=True)

    def after_change(self, table: Table) -> None:
        if table.running and table.phase == Phase.WAITING:
            for seat in filter(table.is_online, table.player_seats):
                give_back_seat(table, seat)
        # Only then can a side have lost its last person.
        if table.running and table.running.reseated:
            absence.end_if_forfeited(table)

    def after_match(self, table: Table, match: Match) -> None:
        if not match.seq:
            match.participants.update(in_history=False)

    def after_outage(self, table: Table, lost: timedelta) -> None:
        if (match := table.require_match()).time_limit:
            match.time_limit += lost

    def menu(self, table: Table, viewer: Member) -> str:
        limit = table.running and table.running.time_limit
        return draw("events/table_menu.html", cache=False, fixture=_fixture_at(table), limit=limit)

    def requests(self, table: Table, viewer: Member) -> str:
        if not table.running or table.phase != Phase.WAITING:
            return ""
        missing = (seat.user_id or 0 for seat in table.player_seats if not table.is_online(seat))
        names = joined((isolated(table.person(user_id).name) for user_id in missing), _(", "))
        return draw("events/table_waiting.html", cache=False, fixture=_fixture_at(table), missing=names)

    def under_result(self, table: Table, viewer: Member) -> str:
        assert table.match
        absent, seat = absence.forfeits(lineup_of(table).participants), lineup_of(table).seat_of(viewer.user_id)
        short = table.match.ending == Ending.FINISHED and table.deal < table.match.rules.deals
        ours = (seat or 0) % 2
        return draw("events/table_result.html", ours=ours in absent, theirs=1 - ours in absent, short=short)

    def what_next(self, table: Table, viewer: Member) -> str:
        return draw("events/table_next.html", cache=False, fixture=_fixture_at(table))


@room_mode
class SharedDealsTable(EventTable):
    kind, label = Kind.SHARED, Kind.SHARED.label
    deals = SharedDeals()

    def withholds(self, match: Match, row: Round | None, user_id: int | None) -> str | None:
        if not _is_still_played(match) or (user_id and match.participants.filter(user=user_id).exists()):
            return None
        return _("Other tables are still playing these deals. They can be seen when the round is over.")


def _end_at_the_limit(table: Table) -> None:
    end_match(table, Ending.FINISHED, _winner(table.require_match()))


@once_per_table
def _fixture_at(table: Table) -> Fixture | None:
    """None if its round has been undone."""
    return Fixture.objects.filter(match=table.match).select_related("round__event").first() if table.match else None
