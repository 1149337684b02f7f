"""A move, whoever makes it: a person, the computer, or the clock."""

from django.utils.translation import gettext as _

from courtpiece_site.core.refusals import Refused
from games import rules
from games.models import Ending, Match, Seat
from games.rules.actions import OPEN
from games.rules.cards import is_card

from . import pace
from .errors import Stale
from .matches import end_match
from .rounds import store_action
from .table import Table


def at_position(table: Table, match_id: str, seq: str) -> Match:
    """The running match, if it still stands where the sender saw it."""
    match = table.running
    if match is None or match.pk != match_id or str(match.seq) != seq:
        raise Stale
    return match


def act(table: Table, seat: Seat, action: rules.Action, *, by_computer: bool) -> None:
    """Apply one action through the rules, and store it with all that follows from it."""
    match, before = table.require_match(), table.round
    if table.halted:
        raise Refused(_("The match is paused."))
    if before is None or table.turn is not seat:
        raise Refused(_("It is not your turn."))
    if action not in before.legal:
        board = before.board
        held = action in before.hand(seat.number) and not (board.calling or board.choosing)
        revoke = held and not board.just_opened and OPEN not in before.legal
        raise Refused(_("You must follow suit.") if revoke else _("You cannot play that now."))

    result = store_action(table, seat, action, by_computer=by_computer)
    mid_trick = is_card(action) and table.round and table.round.board.cards
    match.turn_began_at = table.now if mid_trick else table.now + pace.rest(table.room)
    if result and table.mode.deals.is_over(match, result):
        end_match(table, Ending.FINISHED, table.mode.deals.winner(match, result))
