"""From the rules engine's boards and cards to the kernel's arrays."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

import numpy as np

from games.bots.plain_ranks import LowAceView
from games.rules import DECK, SUITS, Card, Rules, SeatView
from games.rules.actions import OPEN, PLAY_ON, STOP, is_play
from games.rules.board import TO_WIN
from games.rules.cards import FACE_DOWN, RANKS, is_card
from games.rules.tricks import LAST_TRICK

from . import state as at
from .inference import replay
from .native import Dice, Ints
from .styles import CARD

BIT = {card: 16 * SUITS.index(card[1]) + RANKS.index(card[0]) for card in DECK}
CARD_AT = {bit: card for card, bit in BIT.items()}
MOVE = BIT | {OPEN: at.OPEN, FACE_DOWN: at.UNSEEN_CARD}
CHOICE = {STOP: at.STOP, PLAY_ON: at.PLAY_ON}


@dataclass(frozen=True, slots=True)
class Knowledge:
    state: Ints
    """The round now. Each hand holds only the cards that the seat to play can place there."""
    history: Ints
    chooser: int
    """The seat that named the trump from its first five cards."""


def bits(cards: Iterable[Card]) -> int:
    return sum(1 << BIT[card] for card in cards)


def new_dice(rng: Random) -> Dice:
    return np.array([rng.getrandbits(64)], np.uint64)


def opening(rules: Rules, caller: int) -> Ints:
    """A round with no trump and no cards dealt."""
    state = np.zeros(at.SIZE, np.int64)
    state[at.LAST_TO_LEAD : at.LAST_TO_LEAD + 4] = state[at.DECLARER] = state[at.RUN_SEAT] = at.NOBODY
    state[at.UNPLAYED], state[at.TRUMP] = at.ALL_CARDS, at.NO_TRUMP
    state[at.TURN] = state[at.CALLER] = caller
    state[at.DOUBLE], state[at.PAIR_BY_TEAM] = rules.collect == "double", rules.pair_by == "team"
    state[at.ACE_RULE], state[at.NO_PICKUP] = rules.ace_rule, sum(1 << number for number in rules.no_pickup_at)
    state[at.COURT_AT] = TO_WIN if rules.court == "first_seven" else LAST_TRICK
    state[at.RISKS_THE_COURT] = rules.play_on == "risk"
    return state


def _place(state: Ints, seat: int, cards: int) -> None:
    """The policy learns where they are as it does from play: every other seat has denied them."""
    state[at.DENIED : at.DENIED + 4] |= cards
    state[at.DENIED + seat] &= ~cards
    state[at.HAND + seat] = cards


def knowledge(view: SeatView) -> Knowledge:
    """What the seat to play knows. After naras or tak naras, the view must be `in_plain_ranks`."""
    board = view.board
    state = opening(board.rules, board.caller)
    if board.trump and board.trump_set_in is None:
        state[at.TRUMP] = SUITS.index(board.trump)
    if board.order:
        state[at.TRUMP] = at.NEVER_A_TRUMP
    if isinstance(view, LowAceView):
        state[at.ACE_RULE] = state[at.LOW_ACES] = 1
    state[at.PLAYED_ON] = board.played_on
    if board.declarer is not None:
        state[at.DECLARER] = board.declarer

    seats = [seat for plays in (*(trick.plays for trick in board.tricks), board.plays) for seat, _card in plays]
    for seat, card in zip(seats, filter(is_play, view.actions), strict=True):
        state[at.HAND + seat] |= 1 << BIT[card] if is_card(card) else 0
    if board.rules.trump == "sealed" and not board.calling:
        sealed = view.sealed or board.shown
        at.seal(state, 1 << BIT[sealed] if sealed else 0)
    moves = [MOVE[action] for action in view.actions if action in MOVE]
    history = np.empty((len(moves), at.SIZE + 1), np.int64)
    history[:, CARD] = moves
    replay(state, history)

    if board.shown:
        _place(state, board.caller, bits([board.shown]) & state[at.UNPLAYED])
    if view.open_hand is not None and board.declarer is not None:
        _place(state, board.declarer, bits(view.open_hand))
        state[at.DENIED + board.declarer] = at.ALL_CARDS & ~bits(view.open_hand)
    state[at.HAND + state[at.TURN]] = bits(view.hand)
    chose = board.rules.trump == "sealed" or (board.rules.trump == "called" and not (board.shown or board.order))
    return Knowledge(state, history, board.caller if chose else at.NOBODY)
