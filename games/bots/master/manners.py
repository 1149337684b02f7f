"""What a partner expects. Master plays an odd-looking card only for a clear gain in points."""

from enum import IntEnum

from games.rules import DECK, Board, Card, SeatView, partner_of, team_of
from games.rules.board import TO_WIN
from games.rules.cards import ACE, KING, TEN, beats, is_card, of_suit, rank_of, suit_of
from games.rules.tricks import pickup


class Oddness(IntEnum):
    """Where every card is odd, the least odd needs no excuse."""

    NONE = 0
    WASTEFUL = 1
    GLARING = 2


def oddness(view: SeatView, card: Card) -> Oddness:
    board = view.board
    if board.winning is None:
        return Oddness.WASTEFUL if _underleads_honours(view, card) else Oddness.NONE
    (holder, best), follows = board.winning, suit_of(card) == suit_of(board.cards[0])
    if board.trump is None and not (board.sealed or board.order or follows):
        return Oddness.NONE
    last, ours = len(board.cards) == 3, holder == partner_of(_seat(board))
    winners = [each for each in view.legal if is_card(each) and beats(each, best, board.trump)]
    if card not in winners:
        if not ours and any(_wins_the_round(view, each) for each in winners):
            return Oddness.GLARING
        has_other_suits = any(suit_of(each) != view.trump for each in view.hand)
        if not follows and suit_of(card) == view.trump and has_other_suits:
            return Oddness.GLARING
        precious = not follows and (rank_of(card) == ACE or _is_top(view, card))
        lowest = card == min(of_suit(view.hand, suit_of(card)), key=rank_of)
        return Oddness.WASTEFUL if precious or not lowest else Oddness.NONE
    # Double Sir is won by one player's pair, so overtaking in suit is everyday play there.
    for_a_pair = follows and board.rules.collect == "double" and max(board.taken) < TO_WIN
    if ours and (last or _is_top(view, best)) and not for_a_pair:
        return Oddness.GLARING
    return Oddness.GLARING if last and card != min(winners, key=rank_of) else Oddness.NONE


def denies_its_honours(view: SeatView, card: Card) -> bool:
    """A first lead of a side suit, below the King, from a hand with its Ace or King. Partner is taught otherwise."""
    board, suit = view.board, suit_of(card)
    is_first = not board.cards and suit != view.trump and all(suit_of(each.cards[0]) != suit for each in board.tricks)
    return is_first and rank_of(card) < KING <= max(map(rank_of, of_suit(view.hand, suit)))


def _seat(board: Board) -> int:
    return (board.leader + len(board.cards)) % 4


def _wins_the_round(view: SeatView, card: Card) -> bool:
    """For a card that beats those played so far."""
    board, seat = view.board, _seat(view.board)
    stands = len(board.cards) == 3 or (suit_of(card) == board.trump and _is_top(view, card))
    collects = pickup(
        board.rules, board.trick_number, seat, card, run=board.run, began_with_trump=board.began_with_trump
    )
    return stands and collects[0] and board.taken[team_of(seat)] + board.pile + 1 >= TO_WIN


def _underleads_honours(view: SeatView, card: Card) -> bool:
    """A small card from a suit headed by three honours that at most one card can beat. Double Sir saves them."""
    honours = [
        each for each in of_suit(view.hand, suit_of(card)) if rank_of(each) >= TEN and len(_above(view, each)) <= 1
    ]
    return view.board.rules.collect == "single" and len(honours) >= 3 and card not in honours


def _above(view: SeatView, card: Card) -> list[Card]:
    seen = {*view.hand, *view.actions, view.sealed}
    return [other for other in of_suit(DECK, suit_of(card)) if rank_of(other) > rank_of(card) and other not in seen]


def _is_top(view: SeatView, card: Card) -> bool:
    return not _above(view, card)
