"""Resigning a ranked match, which takes both partners."""

from django.utils.translation import gettext as _

from courtpiece_site.core.refusals import Forbidden, Refused
from games.live.clocks import give_back_seat
from games.live.matches import end_match
from games.live.registry import Command, handles
from games.live.table import Table
from games.models import Ending, Seat
from games.notices.sending import notify, withdraw
from games.rules import partner_of, team_of

from .absence import is_leaver
from .news import PartnerPlaysOn


def offers_to_resign(table: Table, seat: Seat) -> bool:
    row = table.running and table.running.current_round
    return bool(row and seat.resigns_in_round == row.number)


def resigns_alone(table: Table, seat: Seat) -> bool:
    """Whether there is no partner to ask. One who has just reconnected is asked once."""
    partner = table.seats[partner_of(seat.number)]
    just_back = table.is_online(partner) and not partner.timeouts and not offers_to_resign(table, seat)
    return (partner.computer_plays or is_leaver(table, partner)) and not just_back


@handles("resign")
def resign(table: Table, command: Command) -> None:
    """Offer to resign, or agree to."""
    seat, row = _ranked_seat(table, command), table.require_match().current_round
    if row is None:
        raise Refused(_("The cards have not been dealt yet."))
    # Whoever taps this is here, even if they have not yet said so.
    give_back_seat(table, seat)
    partner = table.seats[partner_of(seat.number)]
    if resigns_alone(table, seat) or offers_to_resign(table, partner):
        seat.timeouts = 0
        end_match(table, Ending.RESIGNED, winner=1 - team_of(seat.number))
    else:
        seat.resigns_in_round = row.number
        withdraw(command.user_id, PartnerPlaysOn(table.room))


@handles("play-on")
def play_on(table: Table, command: Command) -> None:
    """Withdraw an offer to resign, or turn one down."""
    seat = _ranked_seat(table, command)
    partner = table.seats[partner_of(seat.number)]
    if partner.user_id and offers_to_resign(table, partner):
        notify(partner.user_id, PartnerPlaysOn(table.room))
    seat.resigns_in_round = partner.resigns_in_round = None


def _ranked_seat(table: Table, command: Command) -> Seat:
    if not table.mode.can_resign:
        raise Forbidden(_("Only a ranked team resigns."))
    return table.require_seat(command.user_id)
