"""A round as it truly is: the board, the four hands, and any cards that lie face down."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self, TypeAlias

from .actions import LATER_CARDS, REDEAL, SEALS, Action
from .board import Board
from .cards import DECK, Card, is_card
from .errors import IllegalAction
from .options import Rules
from .seats import SEATS, team_of
from .view import SeatView

Deck: TypeAlias = Sequence[Card]
Hands: TypeAlias = tuple[tuple[Card, ...], ...]

_DECK_ORDER = {card: place for place, card in enumerate(DECK)}


def deal(deck: Deck, caller: int) -> Hands:
    """Each seat's thirteen cards in the order dealt: packets of 5, 4 and 4, the caller first."""
    if sorted(deck) != sorted(DECK):
        raise IllegalAction("a deck must hold each of the 52 cards once")

    def packets(place: int) -> tuple[Card, ...]:
        first, second, third = 5 * place, 20 + 4 * place, 36 + 4 * place
        return (*deck[first : first + 5], *deck[second : second + 4], *deck[third : third + 4])

    return tuple(packets((seat - caller) % 4) for seat in SEATS)


@dataclass(frozen=True, slots=True)
class Round:
    board: Board
    _cards: Hands
    """Each seat's unplayed cards in the order dealt, those still to come and a sealed one included."""
    sealed: Card | None = None
    face_down: tuple[Card, ...] = ()

    @classmethod
    def start(cls, rules: Rules, caller: int, deck: Deck) -> Self:
        return cls(Board(rules, caller), deal(deck, caller))

    @classmethod
    def replay(cls, rules: Rules, caller: int, decks: Sequence[Deck], actions: Iterable[Action]) -> Self:
        """The round after `actions`. `decks` has a second deck if there was a redeal."""
        round = cls.start(rules, caller, decks[0])
        for action in actions:
            round = round.after(action, new_deck=decks[1] if len(decks) > 1 else None)
        return round

    def hand(self, seat: int) -> tuple[Card, ...]:
        """The cards that `seat` has been dealt and has not played, by suit and rank."""
        return tuple(sorted(self._held(seat), key=_DECK_ORDER.__getitem__))

    def _held(self, seat: int) -> tuple[Card, ...]:
        if self.board.sealed:
            return tuple(card for card in self._cards[seat] if card != self.sealed)
        return self._cards[seat][: self.board.cards_held(seat)]

    @property
    def actions(self) -> tuple[Action, ...]:
        """As a record has them. The board's leave out the hidden cards."""
        return self.view(self.board.caller).actions if self.sealed else self.board.actions

    @property
    def legal(self) -> tuple[Action, ...]:
        return () if self.board.turn is None else self.board.legal(self.hand(self.board.turn), self.sealed)

    def after(self, action: Action, new_deck: Deck | None = None) -> Self:
        """The round once the seat whose turn it is has acted. A redeal needs `new_deck`."""
        seat = self.board.turn
        if seat is None:
            raise IllegalAction("the round has ended")
        own, cards = self._cards[seat], self._cards
        shown = own[LATER_CARDS[action] - 1] if action in LATER_CARDS and self.board.calling else self.sealed
        board, face_down = self.board.after(action, self._held(seat), shown), self.face_down
        if is_card(action):
            face_down += (action,) if self.board.goes_face_down(action) else ()
            cards = (*cards[:seat], tuple(card for card in own if card != action), *cards[seat + 1 :])
        elif action == REDEAL:
            if new_deck is None:
                raise IllegalAction("a redeal needs a second deck")
            cards = deal(new_deck, board.caller)
        return type(self)(board, cards, SEALS.get(action, self.sealed), face_down)

    def view(self, seat: int | None, score: tuple[int, int] = (0, 0), deal: int = 0) -> SeatView:
        """What `seat` knows; with None, what a spectator does."""
        hidden = (self.sealed, self.face_down) if seat == self.board.caller or self.board.ending else (None, ())
        if seat is None:
            return SeatView(self.board, None, (), None, score, *hidden, deal)
        declarer = self.board.declarer
        open_hand = self.hand(declarer) if declarer is not None and team_of(declarer) != team_of(seat) else None
        return SeatView(self.board, seat, self.hand(seat), open_hand, score, *hidden, deal)
