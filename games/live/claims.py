"""Claiming the rest of a round: the offer, and playing the cards out."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from courtpiece_site.core.refusals import Forbidden, Refused
from games import rules
from games.display.drawing import draw
from games.models import Member, PlayedOut
from games.rules.cards import is_card, strength_of, suit_of
from games.rules.claims import claim

from .edit import Change
from .errors import Stale
from .moves import act, at_position
from .registry import AT_ONCE, Command, Timer, handles, part, timers
from .table import Table


def _offer(table: Table, user_id: int) -> tuple[rules.Action, ...]:
    """The actions with which this user could claim now. Only their own seat's view decides."""
    if not table.mode.can_claim or table.round is None or table.round.board.cards:
        return ()
    seat = table.turn
    if seat is None or seat.user_id != user_id or seat.held_since or table.halted or table.playing_out:
        return ()
    return claim(table.round.view(seat.number))


@part("claim", on=Change.MOVE | Change.ROUND)
def claim_part(table: Table, viewer: Member) -> dict[str, str]:
    return {"claim": draw("live/claim.html") if _offer(table, viewer.user_id) else ""}


@handles("claim")
def make_claim(table: Table, command: Command) -> None:
    """It cannot be taken back. Everybody is sent the hand now, and the cards in the next update, so both are small."""
    seat = table.require_seat(command.user_id)
    if not table.mode.can_claim:
        raise Forbidden(_("You cannot claim now."))
    row = at_position(table, command.text("match"), command.text("seq")).current_round
    if row is None or row.played_out:
        raise Stale
    if not _offer(table, command.user_id):
        raise Refused(_("You cannot claim now."))
    row.mark_played_out(PlayedOut.CLAIMED, seat.number)
    seat.timeouts = 0


@timers
def claim_timer(table: Table) -> Iterator[Timer]:
    if table.playing_out == PlayedOut.CLAIMED and not table.halted:
        yield Timer("claim", AT_ONCE, lambda: _play_out)


def _play_out(table: Table) -> None:
    claimant = table.turn
    assert claimant and table.round
    own = iter(claim(table.round.view(claimant.number)))
    while seat := table.turn:
        act(table, seat, next(own) if seat is claimant else _lowest_card(table.round), by_computer=True)


def _lowest_card(round: rules.Round) -> rules.Card:
    return min(
        filter(is_card, round.legal),
        key=lambda card: (suit_of(card) == round.board.trump, strength_of(card, round.board.order)),
    )
