"""Cards and suits by name and as HTML. The faces come from one static sprite, through the style sheet."""

from collections.abc import Iterable
from functools import cache

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from games.rules import DECK, Action, Card, Suit
from games.rules.actions import BAYASI, CALLS, LATER_CARDS, NO_TRUMP_CALLS, OPEN, PLAY_ON, REDEAL, SEALS, STOP
from games.rules.cards import FACE_DOWN, RANKS, strength_of, suit_of

from .drawing import draw, joined
from .game_words import ORDER_NAMES
from .wording import cached_by_wording, uses_table_words

# Each is (its plain name, its name at the table).
_SUITS = {
    "S": (pgettext_lazy("suit", "spades"), pgettext_lazy("table word", "hukam")),
    "H": (pgettext_lazy("suit", "hearts"), pgettext_lazy("table word", "paan")),
    "D": (pgettext_lazy("suit", "diamonds"), pgettext_lazy("table word", "eent")),
    "C": (pgettext_lazy("suit", "clubs"), pgettext_lazy("table word", "chirya")),
}
_RANKS = {
    "A": (pgettext_lazy("rank", "Ace"), pgettext_lazy("table word", "ikka")),
    "K": (pgettext_lazy("rank", "King"), pgettext_lazy("table word", "badshah")),
    "Q": (pgettext_lazy("rank", "Queen"), pgettext_lazy("table word", "begum")),
    "J": (pgettext_lazy("rank", "Jack"), pgettext_lazy("table word", "gola")),
    "T": ("10", pgettext_lazy("table word", "dahla")),
    "9": ("9", pgettext_lazy("table word", "nahla")),
    "8": ("8", pgettext_lazy("table word", "athi")),
    "7": ("7", pgettext_lazy("table word", "satti")),
    "6": ("6", pgettext_lazy("table word", "chhikki")),
    "5": ("5", pgettext_lazy("table word", "panji")),
    "4": ("4", pgettext_lazy("table word", "chauki")),
    "3": ("3", pgettext_lazy("table word", "tiggi")),
    "2": ("2", pgettext_lazy("table word", "duggi")),
}
_FEMININE = "Q" + RANKS[: RANKS.index("9")]


@cached_by_wording(64)
def suit_name(suit: Suit) -> str:
    return str(_SUITS[suit][uses_table_words()])


@cached_by_wording(512)
def card_name(card: Card) -> str:
    """For instance "Ace of spades", or at the table "hukam ka ikka"."""
    if card == FACE_DOWN:
        return _("a card face down")
    if not uses_table_words():
        pattern = _("%(rank)s of %(suit)s")
    elif card[0] in _FEMININE:
        pattern = pgettext("table word", "%(suit)s ki %(rank)s")
    else:
        pattern = pgettext("table word", "%(suit)s ka %(rank)s")
    return pattern % {"rank": _RANKS[card[0]][uses_table_words()], "suit": suit_name(suit_of(card))}


def table_words() -> dict[str, list[tuple[str, str]]]:
    """What the "suits" and the "ranks" are called at the table."""
    return {
        "suits": [(suit, str(names[1])) for suit, names in _SUITS.items()],
        "ranks": [(rank.replace("T", "10"), str(names[1])) for rank, names in _RANKS.items()],
    }


def action_name(action: Action) -> str:
    if action in CALLS:
        return suit_name(CALLS[action])
    if action in LATER_CARDS:
        return _("card %(number)s") % {"number": LATER_CARDS[action]}
    words = {REDEAL: _("a redeal"), BAYASI: _("Bayasi"), OPEN: _("the opening")}
    words |= {STOP: _("stopping"), PLAY_ON: _("playing on")}
    words |= {call: str(ORDER_NAMES[order]) for call, order in NO_TRUMP_CALLS.items()}
    return words.get(action) or card_name(SEALS.get(action, action))


def sorted_hand(cards: Iterable[Card], trump: Suit | None, order: str | None = None) -> list[Card]:
    """Trumps first, colours alternating as far as the suits held allow, the best cards first in each suit."""
    cards = list(cards)
    return sorted(cards, key=_order(frozenset(map(suit_of, cards)), trump, order).__getitem__)


@cache
def _order(suits: frozenset[Suit], trump: Suit | None, ranks: str | None) -> dict[Card, tuple[int, int]]:
    held = sorted(suits, key=lambda suit: (suit != trump, "SHCD".index(suit)))
    black, red = [s for s in held if s in "SC"], [s for s in held if s in "HD"]
    first, second = sorted((black, red), key=lambda suits: (-len(suits), trump not in suits))
    order = [suit for place in (0, 1) for colour in (first, second) for suit in colour[place : place + 1]]
    return {card: (order.index(suit_of(card)), -strength_of(card, ranks)) for card in DECK if suit_of(card) in suits}


@cached_by_wording(4096)
def card_html(card: Card, classes: str = "") -> SafeString:
    return draw("cards/card.html", cache=False, card=card, name=card_name(card), classes=classes)


@cached_by_wording(8)
def card_names() -> SafeString:
    """All of them, sent once. Cards on the cloth point here for their names, which in Hindi outweigh their markup."""
    return draw("cards/names.html", cache=False, names=[(card, card_name(card)) for card in (*DECK, FACE_DOWN)])


@cached_by_wording(4096)
def cloth_card(card: Card, classes: str, named: bool) -> SafeString:
    return draw("cards/card.html", cache=False, card=card, listed=named, classes=classes)


@cached_by_wording(2048)
def card_button(card: Card, *, legal: bool, trump: bool, action: Action = "") -> SafeString:
    """Its action is to play the card, unless another is given."""
    return draw("cards/button.html", cache=False, card=card, legal=legal, trump=trump, action=action)


def fan(cards: Iterable[Card], trump: Suit | None = None, order: str | None = None) -> SafeString:
    return joined(card_html(card) for card in sorted_hand(cards, trump, order))


def suit_html(suit: Suit) -> SafeString:
    return draw("cards/suit.html", suit=suit, name=suit_name(suit))
