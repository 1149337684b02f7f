"""Choosing a lead: the first tactic that applies names the card."""

from games.rules import Card, Suit
from games.rules.cards import KING, rank_of, suit_of

from .counting import Count
from .following import pile_gain
from .odds import stands, trick_chances, worth
from .stakes import collects, must_win_now

DRAW_WITH = 3
CASH = 0.65
CASH_NOW = 0.5
PARTNER_CUTS = 0.55
LONG_TRUMPS = 5
SHORT = 0.2
ASK = 0.1
AGAIN = 0.1
LEAD_WORTH = 1.0
ORDER = 0
SAVE = 1
PILE_SHORT = 0.5
PILE_DRAW = 0.0


def lead(count: Count, *, for_pile: bool, signals: bool) -> Card:
    if count.trump is None:
        return _race_to_cut(count)
    if for_pile:
        return _lead_for_pile(count)
    if must_win_now(count):
        card = _draw_trumps(count) or _cash(count, CASH_NOW) or _top_trump(count)
        if card:
            return card
    if ORDER == 1:
        return (
            _draw_trumps(count)
            or _for_partners_cut(count)
            or _cash(count, CASH)
            or _wear_down(count)
            or _small(count, signals)
        )
    if ORDER == 2:
        return (
            _cash(count, CASH)
            or _draw_trumps(count)
            or _for_partners_cut(count)
            or _wear_down(count)
            or _small(count, signals)
        )
    return (
        _draw_trumps(count)
        or _cash(count, CASH)
        or _for_partners_cut(count)
        or _wear_down(count)
        or _small(count, signals)
    )


def _side_suits(count: Count) -> list[list[Card]]:
    return [cards for suit, cards in count.mine.items() if cards and suit != count.trump]


def _top_trump(count: Count) -> Card | None:
    if count.trumps and count.opponents_have_trumps and count.is_top(count.trumps[0]):
        return count.trumps[0]
    return None


def _draw_trumps(count: Count) -> Card | None:
    """Lead the top trump from several, or to take the last ones out, while an opponent may have any."""
    enough = len(count.trumps) >= min(DRAW_WITH, len(count.trumps_out) + 1)
    return _top_trump(count) if enough else None


def _wear_down(count: Count) -> Card | None:
    """With long trumps but not the top one, drive it out."""
    if len(count.trumps) >= LONG_TRUMPS and count.opponents_have_trumps:
        return _opening(count, count.trumps)
    return None


def _cash(count: Count, chance: float) -> Card | None:
    tops = [cards[0] for cards in _side_suits(count) if count.is_top(cards[0])]
    return max((c for c in tops if stands(count, c) >= chance), key=lambda c: stands(count, c), default=None)


def _for_partners_cut(count: Count) -> Card | None:
    def chance(card: Card) -> float:
        return count.cuts(count.partner, suit_of(card)) * count.uncut(suit_of(card))

    smallest = [cards[-1] for cards in _side_suits(count)]
    return max((card for card in smallest if chance(card) >= PARTNER_CUTS), key=chance, default=None)


def _opening(count: Count, cards: list[Card]) -> Card:
    """The top of two touching cards that one higher card holds back, or else the smallest."""
    return cards[0] if len(cards) > 1 and len(count.above(cards[1])) <= 1 else cards[-1]


def _small(count: Count, signals: bool) -> Card:
    def promise(card: Card) -> float:
        suit = suit_of(card)
        chances = trick_chances(count, card)
        value = chances[count.seat] + chances[count.partner] - LEAD_WORTH * worth(count, card)
        if count.trumps:
            value += SHORT / len(count.mine[suit])
        return value + (_signal(count, suit) if signals else 0)

    return max((_opening(count, cards) for cards in _side_suits(count) or [count.trumps]), key=promise)


def _signal(count: Count, suit: Suit) -> float:
    tricks = count.board.tricks
    earlier = [trick for trick in tricks if suit_of(trick.cards[0]) == suit]
    if not earlier:
        return ASK if rank_of(count.mine[suit][0]) < KING else 0
    return AGAIN if earlier == [tricks[-1]] and tricks[-1].leader == count.partner else 0


def _race_to_cut(count: Count) -> Card:
    """Hidden Rung: whoever is first out of a suit names the trump, so lead the shortest."""
    cards = min(_side_suits(count), key=lambda cards: (len(cards), -len(count.out[suit_of(cards[0])])))
    cash = count.board.rules.collect == "single" and count.is_top(cards[0])
    return cards[0] if cash else cards[-1]


def _lead_for_pile(count: Count) -> Card:
    def promise(card: Card) -> float:
        value = pile_gain(count, card)
        if suit_of(card) == count.trump:
            return value + PILE_DRAW * (
                len(count.trumps) - max(count.length(s, suit_of(card)) for s in count.opponents)
            )
        return value + (PILE_SHORT / len(count.mine[suit_of(card)]) if count.trumps else 0)

    return max(count.hand, key=promise)
