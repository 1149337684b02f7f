"""A claim: the seat on lead shows that it takes every trick until the round ends, whatever the others do."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from .actions import BAYASI, OPEN, Action
from .cards import DECK, FACE_DOWN, SUITS, Card, Suit, of_suit, strength_of
from .seats import SEATS
from .view import SeatView

_SUIT_CARDS = {suit: frozenset(of_suit(DECK, suit)) for suit in SUITS}


@dataclass(frozen=True, slots=True)
class _Holding:
    """What another seat can have in one suit."""

    least: int
    most: int
    top: int
    """The strength of the best card that it may hold."""


def claim(view: SeatView) -> tuple[Action, ...]:
    """This seat's actions, in order, that are sure to take every trick until the round ends. Empty if none are found.

    In Band Rung, a caller whose card is still sealed begins by opening it. There is no claim that would stop at
    the choice of playing on.
    """
    board = view.board
    # With no trump known, anybody may turn out to cut. And a bayasi would change when the round ends.
    if board.cards or not (view.trump or board.order) or not view.legal or BAYASI in view.legal:
        return ()
    actions: list[Action] = []
    if board.sealed and view.sealed:
        board = board.after_seeing(OPEN, view.sealed)
        view = replace(view, board=board, hand=(*view.hand, view.sealed))
        actions.append(OPEN)
    for card in _sure_winners(view):
        if card not in board.legal(view.hand):
            return ()
        actions.append(card)
        # A face-down card stands for any card that loses.
        for played in (card, FACE_DOWN, FACE_DOWN, FACE_DOWN):
            board = board.after_seeing(played)
        if board.ending:
            return tuple(actions)
    return ()


def _sure_winners(view: SeatView) -> Iterator[Card]:
    """Cards that win if they are led in this order: trumps first, and each suit from the top.

    The worst is assumed of every other seat, the partner too: that it holds all it can, and keeps its best card back.
    """
    trump, others = view.trump, _holdings(view)
    strength = partial(strength_of, order=view.board.order)
    trumps_led = 0
    for suit in sorted(SUITS, key=lambda suit: suit != trump):
        for led, card in enumerate(sorted(of_suit(view.hand, suit), key=strength, reverse=True)):
            beaten = any(led < held[suit].most and held[suit].top > strength(card) for held in others)
            short = (held for held in others if led >= held[suit].least)
            cut = trump and suit != trump and any(trumps_led < held[trump].most for held in short)
            if beaten or cut:
                break
            trumps_led += suit == trump
            yield card


def _holdings(view: SeatView) -> list[dict[Suit, _Holding]]:
    """For each of the other three seats, by suit."""
    board, voids = view.board, view.board.voids
    played = [card for trick in board.tricks for card in trick.cards]
    unseen = set(DECK).difference(played, view.hand, view.face_down)
    known: dict[int, set[Card]] = {seat: set() for seat in SEATS if seat != view.seat}
    if board.shown in unseen:
        known[board.caller].add(board.shown)
    if view.open_hand and board.declarer is not None:
        known[board.declarer].update(view.open_hand)
    unseen = unseen.difference(*known.values())
    room = {seat: board.cards_held(seat) - len(cards) for seat, cards in known.items()}
    face_down = played.count(FACE_DOWN) - len(view.face_down)

    def holding(seat: int, suit: Suit) -> _Holding:
        space = {each: 0 if (each, suit) in voids else room[each] for each in room}
        sure, loose = known[seat] & _SUIT_CARDS[suit], unseen & _SUIT_CARDS[suit]
        elsewhere = sum(space.values()) - space[seat] + face_down
        return _Holding(
            least=len(sure) + max(0, len(loose) - elsewhere),
            most=len(sure) + min(len(loose), space[seat]),
            top=max((strength_of(card, board.order) for card in (sure | loose if space[seat] else sure)), default=0),
        )

    return [{suit: holding(seat, suit) for suit in SUITS} for seat in known]
