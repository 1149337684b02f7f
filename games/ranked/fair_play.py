"""At a ranked table: absence, silence during a round, and resigning."""

from datetime import timedelta
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from courtpiece_site.refusals import Forbidden, Refused
from games.live import pace
from games.live.clocks import clear_timeouts, give_back_seat
from games.live.matches import end_match
from games.live.registry import Order, command
from games.live.signals import outage_forgiven, player_walked_out, table_changed
from games.live.table import Phase, Table
from games.models import Ending, Kind, Seat
from games.rooms.talk import about_to_speak
from games.rules import partner_of, team_of

from .policy import LEAVER_AFTER


@receiver(table_changed)
def count_absence(table: Table, **kwargs: Any) -> None:
    if table.room.kind != Kind.RANKED or not table.running:
        return
    for seat in table.people:
        absent = _is_absent(table, seat)
        if absent and not seat.absent_since:
            member = table.member_at(seat)
            seat.absent_since = member.counted_from(table.now) if member else table.now
            seat.behind_when_absent = _is_behind(table, seat)
        elif seat.absent_since and not absent:
            seat.absent_seconds += max(0, (table.now - seat.absent_since).total_seconds())
            seat.absent_since = None
        else:
            continue
        seat.save(update_fields=["absent_since", "absent_seconds", "behind_when_absent"])


def _is_absent(table: Table, seat: Seat) -> bool:
    """Somebody who keeps missing turns is absent until they play, whatever their page says."""
    return bool(seat.held_since) or not table.is_online(seat) or seat.timeouts >= pace.TIMEOUTS_BEFORE_HOLDING


def _is_behind(table: Table, seat: Seat) -> bool:
    """On points, or with those level, on tricks in the round being played."""
    score = table.require_match().score
    taken = table.round.board.taken if table.round and not table.round.board.ending else (0, 0)
    ours = team_of(seat.number)
    return (score[ours], taken[ours]) < (score[1 - ours], taken[1 - ours])


@receiver(player_walked_out)
def mark_leaver(table: Table, seat: Seat, **kwargs: Any) -> None:
    if table.room.kind == Kind.RANKED and (match := table.running):
        behind = seat.behind_when_absent if seat.absent_since else _is_behind(table, seat)
        match.participants.filter(pk=seat.participant_id or 0).update(left=True, left_behind=behind)


@receiver(outage_forgiven)
def forgive_absence(table: Table, lost: timedelta, **kwargs: Any) -> None:
    for seat in table.people:
        if seat.absent_since and seat.absent_since < table.now:
            seat.absent_since = min(seat.absent_since + lost, table.now)
            seat.save(update_fields=["absent_since"])


def is_leaver(table: Table, seat: Seat) -> bool:
    """Away for two minutes in all, and still absent."""
    if seat.absent_since is None or not _is_absent(table, seat):
        return False
    return table.now - seat.absent_since + timedelta(seconds=seat.absent_seconds) >= LEAVER_AFTER


@receiver(about_to_speak)
def keep_silence(table: Table, **kwargs: Any) -> None:
    if table.room.kind == Kind.RANKED and table.phase in (Phase.CALLING, Phase.PLAYING):
        raise Refused(_("At a ranked table, talk opens between rounds, since any phrase could be a code."))


def offers_to_resign(table: Table, seat: Seat) -> bool:
    row = table.running and table.running.current_round
    return bool(row and seat.resigns_in_round == row.number)


def resigns_alone(table: Table, seat: Seat) -> bool:
    """Whether there is no partner to ask. One who has just reconnected is asked once."""
    partner = table.seats[partner_of(seat.number)]
    just_back = table.is_online(partner) and not partner.timeouts and not offers_to_resign(table, seat)
    return (partner.computer_plays or is_leaver(table, partner)) and not just_back


@command("resign")
def resign(table: Table, order: Order) -> None:
    """Offer to resign, or agree to."""
    seat, row = _ranked_seat(table, order), table.require_match().current_round
    if row is None:
        raise Refused(_("The cards have not been dealt yet."))
    # Whoever taps this is here, even if they have not yet said so.
    give_back_seat(table, seat)
    partner = table.seats[partner_of(seat.number)]
    if resigns_alone(table, seat) or offers_to_resign(table, partner):
        clear_timeouts(table, seat)
        end_match(table, Ending.RESIGNED, winner=1 - team_of(seat.number))
    else:
        seat.resigns_in_round = row.number
        seat.save(update_fields=["resigns_in_round"])


@command("play-on")
def play_on(table: Table, order: Order) -> None:
    """Withdraw an offer to resign, or turn one down."""
    for seat in table.seats[team_of(_ranked_seat(table, order).number) :: 2]:
        seat.resigns_in_round = None
        seat.save(update_fields=["resigns_in_round"])


def _ranked_seat(table: Table, order: Order) -> Seat:
    if table.room.kind != Kind.RANKED:
        raise Forbidden(_("Only a ranked team resigns."))
    return table.require_seat(order.user_id)
