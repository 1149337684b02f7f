"""Playing a puzzle out with real cards: the right ones, the most testing replies, and what beats a wrong one."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from random import Random

from games import bots
from games.rules import DECK, SEATS, Card, SeatView
from games.rules.cards import rank_of, suit_of

from .solver import Solver, State, is_possible, state_of

Hands = tuple[tuple[Card, ...], ...]


def state(view: SeatView) -> State:
    assert view.seat is not None
    return state_of(view.board, view.seat, view.hand)


def after(view: SeatView, card: Card) -> SeatView:
    """Whoever played it."""
    return replace(view, board=view.board.after_seeing(card), hand=tuple(own for own in view.hand if own != card))


def answers(view: SeatView, solver: Solver) -> list[Card]:
    return [card for card in view.legal if solver.forces(state(after(view, card)))]


def testing_replies(view: SeatView, solver: Solver) -> list[Card]:
    """After a right card: what the others play until it is the seat's turn again, or the round is won."""
    cards = []
    while view.board.turn not in (None, view.seat):
        cards.append(max(_playable(view), key=lambda card: solver.trap(state(after(view, card)))))
        view = after(view, cards[-1])
    return cards


def refutation(view: SeatView, solver: Solver) -> list[Card]:
    """After a wrong card: the rest of a round that is lost, with the seat playing on as Smart would."""
    cards = []
    while view.board.turn is not None:
        if view.legal:
            cards.append(bots.choose("smart", view, Random(0)))
        else:
            cards.append(next(card for card in _playable(view) if not solver.forces(state(after(view, card)))))
        view = after(view, cards[-1])
    return cards


def layout(view: SeatView, end: SeatView) -> Hands:
    """Four hands, as they stand at `view`, from which the play could go on to `end`."""
    rest = next(_deals(end, _unseen(end), [seat for seat in SEATS if seat != end.seat]))
    return tuple(
        (*end.board.played_by(seat)[len(view.board.played_by(seat)) :], *rest.get(seat, end.hand)) for seat in SEATS
    )


def _deals(view: SeatView, cards: list[Card], seats: list[int]) -> Iterator[dict[int, tuple[Card, ...]]]:
    if not seats:
        yield {}
        return
    voids = view.board.voids
    allowed = [card for card in cards if (seats[0], suit_of(card)) not in voids]
    for hand in combinations(allowed, view.board.cards_held(seats[0])):
        for others in _deals(view, [card for card in cards if card not in hand], seats[1:]):
            yield {seats[0]: hand} | others


def _unseen(view: SeatView) -> list[Card]:
    return [card for card in DECK if card not in view.hand and card not in view.board.actions]


def _playable(view: SeatView) -> Iterator[Card]:
    """What the hidden seat to play may hold and play. The most natural come first: following suit, and low."""
    board, voids = view.board, view.board.voids
    led = suit_of(board.cards[0]) if board.cards else None
    for card in sorted(_unseen(view), key=lambda card: (suit_of(card) != led, rank_of(card))):
        if (board.turn, suit_of(card)) not in voids and is_possible(state(after(view, card))):
            yield card
