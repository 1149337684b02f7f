"""Two plain players to measure Master by.

courtpiece arena master benchmarks.baselines:greedy
courtpiece arena master benchmarks.baselines:search

Both call their longest suit, as Smart does, and never ask for a redeal, a later card or a bayasi.
"""

from collections.abc import Callable
from random import Random
from typing import Any, TypeVar, cast

import numba
import numpy as np

from games.bots.calling import best_suit
from games.bots.master import state as at
from games.bots.master.deals import WAYS, count_deals, deal_unseen
from games.bots.master.encoding import BIT, CARD_AT, knowledge, new_dice
from games.bots.master.native import Dice, Floats, Ints, count, highest, lowest
from games.bots.master.rollouts import RESULTS_PER_ENDING
from games.bots.master.trials import stakes
from games.rules import Action, SeatView, team_of
from games.rules.actions import call
from games.rules.cards import is_card

SAMPLES = 3072

_Function = TypeVar("_Function", bound=Callable[..., Any])
_NO_REFERENCE_COUNTS: dict[str, Any] = {"_nrt": False}


def compiled(function: _Function) -> _Function:
    """As Master's `kernel`, but never cached, so that an arena run always plays what is written here."""
    return cast(_Function, numba.njit(**_NO_REFERENCE_COUNTS)(function))


@compiled
def _cheapest(cards: int, trumps: int) -> int:
    """The lowest in rank, and a trump only if there is nothing else."""
    cards = cards & ~trumps or cards
    rank = lowest((cards | cards >> 16 | cards >> 32 | cards >> 48) & at.SUIT)
    return lowest(cards & 0x0001_0001_0001_0001 << rank)


@compiled
def _greedy_card(state: Ints) -> int:
    seat = int(state[at.TURN])
    hand, trumps = int(state[at.HAND + seat]), at.suit_cards(state[at.TRUMP])
    if state[at.PLACE] == 0:
        card, longest = 0, 0
        for suit in range(4):
            cards = hand & at.suit_cards(suit)
            # Of two suits as long, the higher.
            length = count(cards) << 16 | cards >> 16 * suit
            if length > longest:
                card, longest = highest(cards), length
        return card
    playable = at.legal(state, hand)
    winning = playable & at.winners(state)
    return _cheapest(winning if winning and state[at.BEST_SEAT] != seat ^ 2 else playable, trumps)


@compiled
def _roll_out(
    known: Ints, ways: Floats, cards: Ints, points: Floats, totals: Floats, state: Ints, hands: Ints, dice: Dice
) -> None:
    for _ in range(SAMPLES):
        deal_unseen(known, ways, hands, dice)
        for number in range(len(cards)):
            at.copy(known, state)
            for seat in range(4):
                state[at.HAND + seat] = hands[seat]
            at.play(state, cards[number])
            while state[at.ENDING] == at.PLAYING:
                at.play(state, _greedy_card(state))
            totals[number] += points[state[at.ENDING] * RESULTS_PER_ENDING]


def greedy(view: SeatView, rng: Random) -> Action:
    """Wins as cheaply as it can unless its partner is winning, otherwise throws its lowest.

    It leads the top of its longest suit.
    """
    if view.board.calling:
        return call(best_suit(view.hand))
    return CARD_AT[_greedy_card(knowledge(view).state)]


def search(view: SeatView, rng: Random) -> Action:
    """Tries every legal card on 3,072 uniformly sampled deals that respect voids, played out by `greedy`."""
    cards = [action for action in view.legal if is_card(action)]
    if len(cards) < 2:
        return greedy(view, rng)
    known, ways, totals = knowledge(view).state, np.zeros(WAYS), np.zeros(len(cards))
    count_deals(known, ways)
    points, moves = stakes(view, team_of(known[at.TURN])), np.array([BIT[card] for card in cards])
    _roll_out(known, ways, moves, points, totals, known.copy(), np.zeros(4, np.int64), new_dice(rng))
    # Where the deals cannot tell cards apart, it does as `greedy` would, or else keeps its higher cards.
    natural = _greedy_card(known)
    return CARD_AT[max(zip(totals, moves == natural, -(moves & 15), moves, strict=True))[-1]]
