"""At a ranked table: absence, silence during a round, and resigning."""

from datetime import timedelta
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from courtpiece_site.refusals import Forbidden, Refused
from games.live.clocks import give_back_seat
from games.live.matches import end_match
from games.live.registry import Order, command
from games.live.signals import outage_forgiven, table_changed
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
        absent = bool(seat.held_since) or not table.is_online(seat)
        if absent and not seat.absent_since:
            seat.absent_since = table.now
        elif seat.absent_since and not absent:
            seat.absent_seconds += (table.now - seat.absent_since).total_seconds()
            seat.absent_since = None
        else:
            continue
        seat.save(update_fields=["absent_since", "absent_seconds"])


@receiver(outage_forgiven)
def forgive_absence(table: Table, lost: timedelta, **kwargs: Any) -> None:
    for seat in table.people:
        if seat.absent_since:
            seat.absent_since = min(seat.absent_since + lost, table.now)
            seat.save(update_fields=["absent_since"])


def is_leaver(table: Table, seat: Seat) -> bool:
    """Away for two minutes in all, and still absent."""
    if seat.absent_since is None:
        return False
    return table.now - seat.absent_since + timedelta(seconds=seat.absent_seconds) >= LEAVER_AFTER


@receiver(about_to_speak)
def keep_silence(table: Table, **kwargs: Any) -> None:
    if table.room.kind == Kind.RANKED and table.phase in (Phase.CALLING, Phase.PLAYING):
        raise Refused(_("At a ranked table, talk opens between rounds, since any phrase could be a code."))


def offers_to_resign(table: Table, seat: Seat) -> bool:
    row = table.running and table.running.current_round
    return bool(row and seat.resigns_in_round == row.number)


@command("resign")
def resign(table: Table, order: Order) -> None:
    """Offer to resign, or agree to. A computer partner always agrees."""
    seat, row = _ranked_seat(table, order), table.require_match().current_round
    if row is None:
        raise Refused(_("The cards have not been dealt yet."))
    # Whoever taps this is here, even if they have not yet said so.
    give_back_seat(table, seat)
    count_absence(table)
    partner = table.seats[partner_of(seat.number)]
    if partner.user_id is None or offers_to_resign(table, partner):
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
