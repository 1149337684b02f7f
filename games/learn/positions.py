"""A position for teaching, written as the actions that lead to it and played by the real engine."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from games.rules import DECK, PRESETS, SEATS, Board, Card, Round, Rules, Suit, parse_cards
from games.rules.actions import LATER_CARDS, SEALS
from games.rules.cards import is_card, suit_of
from games.rules.round import deal

READER = 0
HAND_SIZE = 13


@dataclass(frozen=True, eq=False)
class Position:
    """Cards that nobody names are dealt so as to make the actions legal."""

    actions: str = ""
    preset: str = "classic"
    caller: int = READER
    holds: Mapping[int, str] = field(default_factory=dict)
    """The first cards of a seat's hand, in the order dealt."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """House rules on top of the preset."""

    @property
    def rules(self) -> Rules:
        return replace(PRESETS[self.preset].rules, **self.options)

    @cached_property
    def rounds(self) -> tuple[Round, ...]:
        """The round before any action, and after each."""
        rounds = [Round.start(self.rules, self.caller, self.deck)]
        for action in self.actions.split():
            rounds.append(rounds[-1].after(action))
        return tuple(rounds)

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def dealt(self) -> tuple[tuple[Card, ...], ...]:
        return deal(self.deck, self.caller)

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        hands = [list(parse_cards(self.holds.get(seat, ""))) for seat in SEATS]
        voids: list[set[Suit]] = [set() for _seat in SEATS]
        board, sealed = Board(self.rules, self.caller), None
        for action in self.actions.split():
            seat = board.turn
            card = SEALS.get(action, action)
            if seat is not None and is_card(card):
                if card not in hands[seat]:
                    hands[seat].append(card)
                if board.cards and suit_of(card) != suit_of(board.cards[0]):
                    voids[seat].add(suit_of(board.cards[0]))
            sealed = SEALS.get(action, sealed)
            shown = hands[self.caller][LATER_CARDS[action] - 1] if action in LATER_CARDS else sealed
            board = board.after(action, (card,) if is_card(card) else (), shown)
        _fill(hands, voids)
        # Dealing the deck in its own order shows which place goes to whom.
        places = deal(DECK, self.caller)
        card_at = {place: card for seat in SEATS for place, card in zip(places[seat], hands[seat], strict=True)}
        return tuple(card_at[place] for place in DECK)


def _fill(hands: list[list[Card]], voids: Sequence[set[Suit]]) -> None:
    """Match the unnamed cards to the empty places, giving nobody a suit that they failed to follow."""
    gaps = [(seat, place) for place in range(HAND_SIZE) for seat in SEATS if place >= len(hands[seat])]
    filled: dict[tuple[int, int], Card] = {}

    def put(card: Card, tried: set[tuple[int, int]]) -> bool:
        for gap in sorted(gaps, key=filled.__contains__):
            if gap not in tried and suit_of(card) not in voids[gap[0]]:
                tried.add(gap)
                if gap not in filled or put(filled[gap], tried):
                    filled[gap] = card
                    return True
        return False

    for card in DECK:
        if not any(card in hand for hand in hands) and not put(card, set()):
            raise ValueError(f"no seat can hold {card}")
    for gap in gaps:
        hands[gap[0]].append(filled[gap])
