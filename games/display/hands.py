"""The four hands: the viewer's own, in which each card keeps its place, and what is seen of the others'."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby, pairwise, permutations

from django.utils.safestring import SafeString

from games.rules import DECK, Card, Suit
from games.rules.actions import seal
from games.rules.cards import is_card, suit_of

from .cards import card_button, cloth_card, sorted_hand
from .drawing import draw, joined
from .scene import Scene
from .wording import cached_by_wording

ROOMY_ROW = 8
"""The most cards in a row that are still easy to hit on a narrow phone."""
BLANK = "<i></i>"
"""A card's back, or the place where a card was."""

Rows = tuple[tuple[Card, ...], ...]


def blanks(count: int) -> SafeString:
    return SafeString(BLANK * count)


@lru_cache(4096)
def rows_of(dealt: frozenset[Card], trump: Suit | None, ranks: str | None = None) -> Rows:
    """One or two rows that split no suit, if that can be helped, with trumps first and colours alternating."""
    cards = sorted_hand(dealt, trump, ranks)
    suits = [tuple(suit) for _letter, suit in groupby(cards, suit_of)]
    if len(cards) <= ROOMY_ROW or len(suits) == 1:
        return (tuple(cards),)

    def awkwardness(layout: tuple[tuple[tuple[Card, ...], ...], int]) -> tuple[int, ...]:
        order, split = layout
        upper = sum(map(len, order[:split]))
        longer = max(upper, len(cards) - upper)
        same_colour = sum((suit_of(a[0]) in "HD") == (suit_of(b[0]) in "HD") for a, b in pairwise(order))
        return suit_of(order[0][0]) != trump, max(longer, ROOMY_ROW), same_colour, longer

    order, split = min(((each, at) for each in permutations(suits) for at in range(1, len(suits))), key=awkwardness)
    return sum(order[:split], ()), sum(order[split:], ())


def own_hand(scene: Scene) -> str:
    view, legal = scene.view, scene.legal
    if view.seat is None:
        return other_hand(scene, scene.bottom)
    # Once the round is decided the cards are thrown in, and the scoreboard shows them.
    if not view.hand or (view.board.ending and not scene.all_hands):
        return ""
    board, buttons = view.board, _buttons(view.trump)
    if board.calling and board.rules.trump == "sealed" and legal:
        buttons = {(card, False): card_button(card, legal=True, trump=False, action=seal(card)) for card in view.hand}
    calls = view.seat == board.caller
    hidden = (view.sealed, *view.face_down) if calls else ()
    dealt = frozenset(filter(is_card, (*view.hand, *board.played_by(view.seat), *filter(None, hidden))))
    # A trump that is learnt in mid-round must not rearrange the cards.
    known_from_the_start = board.rules.trump in ("called", "blind") or (board.rules.trump == "sealed" and calls)
    rows = [
        (str(len(row)), SafeString("".join(buttons[c, c in legal] if c in view.hand else BLANK for c in row)))
        for row in rows_of(dealt, view.trump if known_from_the_start else None, board.order)
    ]
    return draw("table/hand.html", cache=False, rows=rows)


def other_hand(scene: Scene, seat: int) -> str:
    """A fan of backs, unless the viewer may see the cards."""
    view = scene.view
    if scene.all_hands:
        return _face_up(scene, seat, scene.all_hands[seat])
    if view.open_hand and seat == view.board.declarer:
        return _face_up(scene, seat, view.open_hand, declared=True)
    count = view.board.cards_held(seat) if scene.dealt else 0
    return draw("table/backs.html", count=count, backs=blanks(count))


def _face_up(scene: Scene, seat: int, hand: Iterable[Card], *, declared: bool = False) -> str:
    by_suit = groupby(sorted_hand(hand, scene.view.trump, scene.view.board.order), suit_of)
    suits = [joined(cloth_card(card, "", True) for card in cards) for _suit, cards in by_suit]
    return draw("table/open.html", cache=False, name=scene.name(seat), suits=suits, declared=declared)


@cached_by_wording(32)
def _buttons(trump: Suit | None) -> dict[tuple[Card, bool], str]:
    """Each card's, by whether it may be played."""
    return {
        (card, legal): card_button(card, legal=legal, trump=suit_of(card) == trump)
        for card in DECK
        for legal in (False, True)
    }
