"""Cards that would make a partner wince. Master plays one only for a clear gain in points."""

from games.rules import DECK, Card, SeatView
from games.rules.cards import ACE, beats, best_card, of_suit, rank_of, suit_of


def wasteful(view: SeatView, card: Card) -> bool:
    board = view.board
    if not board.cards or (board.trump is None and suit_of(card) != suit_of(board.cards[0])):
        return False
    best, follows = best_card(board.cards, board.trump), suit_of(card) == suit_of(board.cards[0])
    if not beats(card, best, board.trump):
        if card != min(of_suit(view.hand, suit_of(card)), key=rank_of):
            return True
        return not follows and (suit_of(card) == board.trump or rank_of(card) == ACE or _is_top(view, card))
    partners_winner = board.cards.index(best) == len(board.cards) - 2 and (len(board.cards) == 3 or _is_top(view, best))
    # Double Sir is won by one player's pair, so overtaking in suit is everyday play there.
    return partners_winner and not (follows and board.rules.collect == "double" and _pile_is_in_play(view))


def _is_top(view: SeatView, card: Card) -> bool:
    seen = {*view.hand, *view.board.actions}
    return all(other in seen for other in of_suit(DECK, suit_of(card)) if rank_of(other) > rank_of(card))


def _pile_is_in_play(view: SeatView) -> bool:
    """Once a team has seven and the other none, only a Court is left to play for."""
    return max(view.board.taken) < 7
