"""Naras and tak naras, turned into saras. The players then need to know only one order of the cards."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from games.rules import DECK, Action, Card, SeatView
from games.rules.cards import NARAS, ORDERS, RANKS, SARAS

_AS_PLAIN = {order: {card: RANKS[ranks.index(card[0])] + card[1] for card in DECK} for order, ranks in ORDERS.items()}
_AS_REAL = {order: {plain: card for card, plain in cards.items()} for order, cards in _AS_PLAIN.items()}


@dataclass(frozen=True, slots=True)
class LowAceView(SeatView):
    """The rule about two Aces is in force, but the real Aces have been renamed as the 2s."""


def renamed(cards: Iterable[Action], order: str | None) -> tuple[Action, ...]:
    """Each card as the one that has its place when the Ace is high. Other actions stay as they are."""
    return _through(_AS_PLAIN[order or SARAS], cards)


def real(action: Action, order: str | None) -> Action:
    return _AS_REAL[order or SARAS].get(action, action)


def in_plain_ranks(view: SeatView) -> SeatView:
    board = view.board
    if board.order is None or board.order == SARAS:
        return view
    plain, aces_are_low = _AS_PLAIN[board.order], board.order == NARAS and board.rules.ace_rule
    board = replace(
        board,
        rules=replace(board.rules, ace_rule=False) if aces_are_low else board.rules,
        order=SARAS,
        actions=_through(plain, board.actions),
        cards=_through(plain, board.cards),
        tricks=tuple(replace(trick, cards=_through(plain, trick.cards)) for trick in board.tricks),
    )
    open_hand = view.open_hand and _through(plain, view.open_hand)
    hand = tuple(sorted(_through(plain, view.hand), key=DECK.index))
    kind = LowAceView if aces_are_low else SeatView
    return kind(
        board,
        view.seat,
        hand,
        open_hand,
        view.score,
        deal=view.deal,
        masters=view.masters,
        impressions=view.impressions,
    )


def _through(names: Mapping[Card, Card], actions: Iterable[Action]) -> tuple[Action, ...]:
    return tuple(names.get(action, action) for action in actions)
