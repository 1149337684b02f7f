"""Counting the cards: which are still out, who has shown out of what, and who is likely to hold each."""

from collections.abc import Iterable
from math import prod

from games.rules import DECK, SEATS, SUITS, Card, SeatView, Suit, partner_of
from games.rules.cards import rank_of, suit_of
from games.rules.seats import left_of, right_of

from .inference import Hints, read_play

_HIGH_TO_LOW = {suit: [card for card in reversed(DECK) if suit_of(card) == suit] for suit in SUITS}
_FITTING_PASSES = 3


class Count:
    """What the seat to play can work out from its view. Lists of cards run from high to low."""

    def __init__(self, view: SeatView, *, signals: bool = True) -> None:
        board = self.board = view.board
        self.hand, self.trump = view.hand, view.trump
        self.any_card_may_cut = view.trump is None and board.order is None
        """The trump is not known yet, as in Hidden Rung and Band Rung."""
        self.seat = (board.leader + len(board.cards)) % 4
        self.partner = partner_of(self.seat)
        self.opponents = (right_of(self.seat), left_of(self.seat))

        self.voids = board.voids
        held, seen = set(view.hand), {*view.hand, *view.actions, view.sealed}
        self.mine = {suit: [card for card in _HIGH_TO_LOW[suit] if card in held] for suit in SUITS}
        self.out = {suit: [card for card in _HIGH_TO_LOW[suit] if card not in seen] for suit in SUITS}
        """The cards in the other three hands, and any that lie face down unseen."""
        self.trumps = self.mine[self.trump] if self.trump else []
        self.trumps_out = self.out[self.trump] if self.trump else []
        self.odds = self._place_cards(view, read_play(board, self.seat, signals=signals))
        """For each other seat, the chance that it holds each card that is out."""
        self._uncut: dict[Suit, list[float]] = {}

    def above(self, card: Card) -> list[Card]:
        """The higher cards of the same suit that are still out."""
        rank = rank_of(card)
        return [other for other in self.out[suit_of(card)] if rank_of(other) > rank]

    def is_top(self, card: Card) -> bool:
        """Whether no opponent can hold a higher card of this suit."""
        return not any(self.odds[seat][other] for other in self.above(card) for seat in self.opponents)

    def holds_any(self, seat: int, cards: Iterable[Card]) -> float:
        odds = self.odds[seat]
        return 1 - prod([1 - odds[card] for card in cards])

    def shortness(self, suit: Suit) -> float:
        """How near this hand is to cutting `suit`: 1 with a lone card of it, 0 with no trump to cut with."""
        return 1 / len(self.mine[suit]) if self.trumps and suit != self.trump else 0.0

    def void(self, seat: int, suit: Suit) -> float:
        return 1 - self.holds_any(seat, self.out[suit])

    def has_trump(self, seat: int) -> float:
        """The chance that `seat` could cut. While the trump is unknown, any card may."""
        return 1.0 if self.any_card_may_cut else self.holds_any(seat, self.trumps_out)

    def cuts(self, seat: int, suit: Suit) -> float:
        """The chance that `seat` can cut a lead of `suit`."""
        return 0.0 if suit == self.trump else self.void(seat, suit) * self.has_trump(seat)

    @property
    def opponents_have_trumps(self) -> bool:
        return any(self.odds[seat][card] for card in self.trumps_out for seat in self.opponents)

    def uncut(self, suit: Suit, leads_before: int = 0) -> float:
        """The chance that neither opponent can cut `suit` once it has been led `leads_before` more times."""
        if suit == self.trump:
            return 1.0
        if suit not in self._uncut:
            first, second = (self._cut_chances(seat, suit) for seat in self.opponents)
            self._uncut[suit] = [(1 - a) * (1 - b) for a, b in zip(first, second, strict=True)]
        chances = self._uncut[suit]
        return chances[min(leads_before, len(chances) - 1)]

    def _cut_chances(self, seat: int, suit: Suit) -> list[float]:
        """The chance that `seat` has a trump and at most 0, 1, 2, 3, 4 cards of `suit`."""
        at_most = [self.has_trump(seat)] * 5
        for card in self.out[suit]:
            p = self.odds[seat][card]
            at_most = [(1 - p) * a + p * b for a, b in zip(at_most, [0.0, *at_most], strict=False)]
        return at_most

    def _place_cards(self, view: SeatView, hints: Hints) -> dict[int, dict[Card, float]]:
        """Share each card among the hands that can hold it, scaled so that each hand comes out its size."""
        board = self.board
        seats = [seat for seat in SEATS if seat != self.seat]
        known = {board.shown: board.caller} if board.shown else {}
        if view.open_hand is not None and board.declarer is not None:
            known |= dict.fromkeys(view.open_hand, board.declarer)
        cards = [card for suit in SUITS for card in self.out[suit]]

        def weights(seat: int) -> list[float]:
            if view.open_hand is not None and seat == board.declarer:
                return [float(card in view.open_hand) for card in cards]
            out_of = {suit for holder, suit in self.voids if holder == seat}
            hint = hints[seat]
            return [
                float(known[card] == seat) if card in known else (card[1] not in out_of) * hint.get(card, 1.0)
                for card in cards
            ]

        columns = [weights(seat) for seat in seats]
        sizes = [board.cards_held(seat) for seat in seats]
        for _ in range(_FITTING_PASSES):
            x, y, z = (size / (sum(column) or 1) for size, column in zip(sizes, columns, strict=True))
            totals = [a * x + b * y + c * z or 1 for a, b, c in zip(*columns, strict=True)]
            columns = [
                [weight * scale / total for weight, total in zip(column, totals, strict=True)]
                for column, scale in zip(columns, (x, y, z), strict=True)
            ]
        return {seat: dict(zip(cards, column, strict=True)) for seat, column in zip(seats, columns, strict=True)}
