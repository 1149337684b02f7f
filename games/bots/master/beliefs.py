"""Which style Master expects of each seat: from who sits there, and from the earlier rounds of the match."""

import numpy as np

from games.bots.plain_ranks import in_plain_ranks, renamed
from games.rules import SEATS, Round, SeatView
from games.rules.view import Impressions

from .encoding import bits, knowledge
from .native import Floats
from .policy import SHEET
from .styles import explain
from .weights import styles_at

# In the order of the styles: expert, club, own way, careless.
ITSELF = np.array([1.0, 0.0, 0.0, 0.0])
A_MASTER = np.array([0.7, 0.05, 0.25, 0.0])
A_PERSON = np.array([0.1, 0.55, 0.25, 0.1])
OPEN_MIND = 0.1
"""The share of a belief that no impression moves, since people change their ways."""
KEPT = 0.8
"""The share of an impression that outlasts a round."""


def beliefs(view: SeatView) -> Floats:
    """A line for each seat, with the chance of each style."""
    first = np.array(
        [ITSELF if seat == view.seat else A_MASTER if seat in view.masters else A_PERSON for seat in SEATS]
    )
    if not view.impressions:
        return first
    impressions = np.array(view.impressions)
    odds = first * np.exp(np.maximum(impressions - impressions.max(axis=1, keepdims=True), -30))
    chances: Floats = OPEN_MIND * first + (1 - OPEN_MIND) * odds / odds.sum(axis=1, keepdims=True)
    return chances


def impressions_after(round: Round, earlier: Impressions) -> Impressions:
    """The hands of `round` are read, so it must be from before the round in play."""
    board, sheet = round.board, np.zeros(SHEET, np.int64)
    history = knowledge(in_plain_ranks(round.view(board.caller))).history
    hands = [bits(renamed(round.hand(seat), board.order)) for seat in SEATS]
    impressions = np.log([explain(history, seat, hands[seat], styles_at(board), sheet) for seat in SEATS])
    impressions += KEPT * np.array(earlier or 0.0)
    return tuple(map(tuple, (impressions - impressions.max(axis=1, keepdims=True)).round(2).tolist()))
