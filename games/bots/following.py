"""Playing to a trick that somebody else has led."""

from games.rules import Card
from games.rules.cards import beats, best_card, suit_of

from .calling import best_suit
from .counting import Count
from .odds import stands, team_chance, worth
from .pile import collects, pile_gain
from .race import every_trick_counts, must_win_now

SAFE = 0.85
"""The chance of standing at which partner's card is left alone."""
# How much of a card's later worth is set against winning with it now.
THRIFT = 0.55
TRUMP_THRIFT = 0.9
URGENCY = 1.3
ALL_OR_NOTHING = 5
SHORT_DISCARD = 0.2


def follow(count: Count, *, for_pile: bool) -> Card:
    board = count.board
    following = count.mine[suit_of(board.cards[0])]
    if count.any_card_may_cut and not following:
        # Hidden Rung: this card names the trump, and the smallest cuts as well as any.
        return count.mine[best_suit(count.hand)][-1]

    # Signal 5: a card that is not meant to win is the smallest.
    small = following[-1] if following else discard(count)
    best = best_card(board.contenders, count.trump)
    # Signal 3: lowest first, so that from Ace, King and Queen it is the Queen that wins.
    winners = [card for card in reversed(following or count.trumps) if beats(card, best, count.trump)]
    if not winners:
        return small

    partner_is_winning = board.cards.index(best) == len(board.cards) - 2
    # In Double Sir a safe card that collects nothing may be worth overtaking, to make the pair oneself.
    partner_will_do = not for_pile or collects(count, count.partner, best)
    if partner_is_winning and partner_will_do and stands(count, best) >= SAFE:
        return small
    if len(board.cards) == 3 and not for_pile:
        return winners[0]
    gain = pile_gain if for_pile else _trick_gain
    return max([small, *winners], key=lambda card: gain(count, card))


def cut_after_opening(count: Count, *, for_pile: bool) -> Card:
    gain = pile_gain if for_pile else _trick_gain
    return max(reversed(count.trumps), key=lambda card: gain(count, card))


def discard(count: Count) -> Card:
    """The card least missed: from a short suit while there is a trump to cut it with, and a winner last."""
    smallest = [cards[-1] for suit, cards in count.mine.items() if cards and suit != count.trump]

    def loss(card: Card) -> tuple[bool, float]:
        return not count.above(card), worth(count, card) - SHORT_DISCARD * count.shortness(suit_of(card))

    return min(smallest or count.trumps[-1:], key=loss)


def _trick_gain(count: Count, card: Card) -> float:
    stake = ALL_OR_NOTHING if every_trick_counts(count) else URGENCY if must_win_now(count) else 1
    thrift = TRUMP_THRIFT if suit_of(card) == count.trump else THRIFT
    return stake * team_chance(count, card) - thrift * worth(count, card)
