"""Claiming the rest of a round: the offer, and playing the cards out."""

from django.utils.translation import gettext as _

from courtpiece_site.core.refusals import Forbidden, Refused
from games import rules
from games.display.drawing import draw
from games.models import Member, PlayedOut
from games.rules.cards import is_card, rank_of, suit_of
from games.rules.claims import claim

from .edit import Change
from .moves import act, at_position
from .registry import Command, handles, part
from .table import Table


def _offer(table: Table, user_id: int) -> tuple[rules.Action, ...]:
    """The actions with which this user could claim now. Only their own seat's view decides."""
    if not table.mode.can_claim or table.round is None or table.round.board.cards:
        return ()
    seat = table.turn
    if seat is None or seat.user_id != user_id or seat.held_since or table.halted:
        return ()
    return claim(table.round.view(seat.number))


@part("claim", on=Change.MOVE | Change.ROUND)
def claim_part(table: Table, viewer: Member) -> dict[str, str]:
    return {"claim": draw("live/claim.html") if _offer(table, viewer.user_id) else ""}


@handles("claim")
def make_claim(table: Table, command: Command) -> None:
    """The cards are played at once, so the round is stored like any other and nothing can come between them."""
    seat = table.require_seat(command.user_id)
    if not table.mode.can_claim:
        raise Forbidden(_("You cannot claim now."))
    row = at_position(table, command.text("match"), command.text("seq")).current_round
    if not (own := list(_offer(table, command.user_id))):
        raise Refused(_("You cannot claim now."))
    assert row and table.round
    row.mark_played_out(PlayedOut.CLAIMED, seat.number)
    seat.timeouts = 0
    while turn := table.turn:
        act(table, turn, own.pop(0) if turn is seat else _lowest_card(table.round), by_computer=True)


def _lowest_card(round: rules.Round) -> rules.Card:
    return min(filter(is_card, round.legal), key=lambda card: (suit_of(card) == round.board.trump, rank_of(card)))
