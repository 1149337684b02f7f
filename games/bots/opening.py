"""Band Rung: whether to open the sealed card."""

from dataclasses import replace

from games.rules import SUITS, Action, SeatView, Suit
from games.rules.actions import OPEN
from games.rules.cards import FACE_DOWN, RANKS, of_suit, suit_of

from .counting import Count
from .following import SAFE, discard
from .odds import stands

LIKELY_TO_CUT = 0.5
"""The least chance of holding a trump at which a seat that does not know it opens."""
WORTH_OPENING_FOR = 5
"""Tricks on the pile."""
FOLLOW_UP = 0.5


def trump_chances(count: Count) -> dict[Suit, float]:
    """The caller sealed a card of a long suit, and the suit that is sealed is seldom one that they have run out of."""
    if count.trump:
        return {suit: float(suit == count.trump) for suit in SUITS}
    board = count.board
    played = [card for card in board.played_by(board.caller) if card != FACE_DOWN]

    def weight(suit: Suit) -> float:
        held = sum(count.odds[board.caller][card] for card in count.out[suit])
        return len(count.out[suit]) / len(RANKS) * (1 + held + len(of_suit(played, suit))) ** 2

    weights = {suit: weight(suit) for suit in SUITS}
    return {suit: each / sum(weights.values()) for suit, each in weights.items()}


def when_unable_to_follow(count: Count, *, for_pile: bool) -> Action:
    board = count.board
    assert board.winning
    holder, best = board.winning
    trumps = [suit for suit in SUITS if count.mine[suit] or suit == count.trump]
    chance = sum(trump_chances(count)[suit] for suit in trumps if suit != suit_of(board.cards[0]))
    if for_pile:
        # A cut would be the first of a pair, so it is worth making only with a winner to follow.
        wanted = _has_a_winner(count) and board.pile >= WORTH_OPENING_FOR
    else:
        wanted = holder != count.partner or stands(count, best) < SAFE
    return OPEN if wanted and chance >= LIKELY_TO_CUT else discard(count)


def opens_to_lead(view: SeatView) -> bool:
    """In Double Sir, a caller with the two best trumps can open, lead both, and take the pile."""
    assert view.sealed
    count = Count(replace(view, hand=(*view.hand, view.sealed)))
    barred = view.board.trick_number + 1 in view.board.rules.no_pickup_at
    return (
        view.board.pile >= WORTH_OPENING_FOR and not barred and len(count.trumps) > 1 and count.is_top(count.trumps[1])
    )


def _has_a_winner(count: Count) -> bool:
    if count.board.trick_number + 1 in count.board.rules.no_pickup_at:
        return False
    return any(
        cards and count.is_top(cards[0]) and count.uncut(suit) >= FOLLOW_UP for suit, cards in count.mine.items()
    )
