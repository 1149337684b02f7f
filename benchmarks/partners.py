"""Three partners that Master was not fitted to: courtpiece arena master+benchmarks.partners:careful ...

They share no tactic's code with Smart, and play games with a called trump.
"""

from random import Random

from games.bots.calling import best_suit
from games.rules import DECK, Action, Card, SeatView, partner_of
from games.rules.actions import call
from games.rules.cards import beats, is_card, of_suit, rank_of, suit_of

LAPSES = 0.25


def _is_top(view: SeatView, card: Card) -> bool:
    seen = {*view.hand, *view.actions}
    return all(other in seen for other in of_suit(DECK, suit_of(card)) if rank_of(other) > rank_of(card))


def _cheapest(view: SeatView, cards: list[Card]) -> Card:
    return min(cards, key=lambda card: (suit_of(card) == view.trump, rank_of(card)))


def _lead(view: SeatView, seat: int, cards: list[Card]) -> Card:
    opponents = ((seat + 1) % 4, (seat + 3) % 4)
    uncut = [card for card in cards if all((other, suit_of(card)) not in view.board.voids for other in opponents)]
    if tops := [card for card in uncut if _is_top(view, card)]:
        return _cheapest(view, tops)
    side = [card for card in uncut if suit_of(card) != view.trump] or cards
    return min(side, key=lambda card: (-len(of_suit(cards, suit_of(card))), rank_of(card)))


def careful(view: SeatView, rng: Random) -> Action:
    """Counts the cards. It cashes its top ones, leads small from length, and plays low second and high third."""
    board, cards = view.board, [action for action in view.legal if is_card(action)]
    if board.calling:
        return call(best_suit(view.hand))
    assert view.seat is not None
    if board.winning is None:
        return _lead(view, view.seat, cards)
    holder, best = board.winning
    winners, place = [card for card in cards if beats(card, best, board.trump)], len(board.cards)
    cut_already = suit_of(best) != suit_of(board.cards[0])
    if not winners or (holder == partner_of(view.seat) and (place == 3 or cut_already or _is_top(view, best))):
        return _cheapest(view, cards)
    if place == 3 or suit_of(winners[0]) != suit_of(board.cards[0]):
        return _cheapest(view, winners)
    if tops := [card for card in winners if _is_top(view, card)]:
        return _cheapest(view, tops)
    return max(winners, key=rank_of) if place == 2 else _cheapest(view, cards)


def careless(view: SeatView, rng: Random) -> Action:
    """`careful`, but on one turn in four it forgets the cards that have gone and who is winning, and plays high."""
    cards = [action for action in view.legal if is_card(action)]
    if cards and rng.random() < LAPSES:
        return max(of_suit(cards, suit_of(rng.choice(cards))), key=rank_of)
    return careful(view, rng)


def wrong(view: SeatView, rng: Random) -> Action:
    """Saves its best cards for the end and leads its smallest trump, and then tops any card, its partner's too."""
    board, cards = view.board, [action for action in view.legal if is_card(action)]
    if board.calling:
        return call(suit_of(max(view.hand, key=rank_of)))
    if board.winning is None:
        return min(of_suit(cards, board.trump) or cards, key=rank_of)
    winners = [card for card in cards if beats(card, board.winning[1], board.trump)]
    return max(winners, key=rank_of) if winners else _cheapest(view, cards)
