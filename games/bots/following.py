"""Playing to a trick that somebody else has led."""

from games.rules import Card
from games.rules.cards import beats, best_card, suit_of

from .calling import best_suit
from .counting import Count
from .odds import stands, trick_chances, worth
from .stakes import collects, must_win_now, pile_values
from . import stakes

SAFE = 0.85
THRIFT = 0.6
TRUMP_THRIFT = 0.6
PILE_THRIFT = 3.0
PILE_TRUMP_THRIFT = 3.0
SHORT_SUIT = 0.12
LAST_HAND = 1.0


def follow(count: Count, *, for_pile: bool) -> Card:
    board = count.board
    led = suit_of(board.cards[0])
    if count.trump is None and not count.mine[led]:
        # Hidden Rung: this card names the trump, and the smallest cuts as well as any.
        return count.mine[best_suit(count.hand)][-1]

    # Signal 5: a card that is not meant to win is the smallest.
    small = count.mine[led][-1] if count.mine[led] else discard(count)
    best = best_card(board.cards, count.trump)
    # Lowest first, so that of two equal cards the lower is played (signal 3).
    winners = [card for card in reversed(count.mine[led] or count.trumps) if beats(card, best, count.trump)]
    if not winners:
        return small
    partner_is_winning = board.cards.index(best) == len(board.cards) - 2
    if partner_is_winning and stands(count, best) >= SAFE:
        only_i_collect = (
            for_pile and collects(count, count.seat, winners[0]) and not collects(count, count.partner, best)
        )
        if not only_i_collect:
            return small
    if len(board.cards) == 3 and not for_pile:
        return winners[0]
    value = pile_gain if for_pile else _trick_gain
    return max([small, *winners], key=lambda card: value(count, card))


def discard(count: Count) -> Card:
    """The card least missed: from a short suit while there is a trump to cut it with, and no winner."""
    smallest = [cards[-1] for suit, cards in count.mine.items() if cards and suit != count.trump]
    if not smallest:
        return count.trumps[-1]

    def loss(card: Card) -> tuple[bool, float]:
        shortens = SHORT_SUIT / len(count.mine[suit_of(card)]) if count.trumps else 0
        return not count.above(card), worth(count, card) - shortens

    return min(smallest, key=loss)


def _trick_gain(count: Count, card: Card) -> float:
    chances = trick_chances(count, card)
    stake = stakes.URGENCY if must_win_now(count) else 1
    thrift = TRUMP_THRIFT if suit_of(card) == count.trump else THRIFT
    return stake * (chances[count.seat] + chances[count.partner]) - thrift * worth(count, card)


def pile_gain(count: Count, card: Card) -> float:
    """What playing `card` is worth in Double Sir, in tricks, less what it could have won later."""
    chances = trick_chances(count, card)
    if chances[count.seat] and (spared := stands(count, card) - chances[count.seat]) > 0:
        # Partner does not overtake a card that no opponent can beat.
        chances[count.seat] += spared
        chances[count.partner] -= spared
    gain = sum(chance * value for chance, value in zip(chances, pile_values(count, card), strict=True))
    thrift = PILE_TRUMP_THRIFT if suit_of(card) == count.trump else PILE_THRIFT
    return gain - thrift * worth(count, card)
