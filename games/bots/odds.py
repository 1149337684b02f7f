"""Two estimates behind every play: who takes this trick, and what a card would be worth if kept."""

from math import prod

from games.rules import Card
from games.rules.cards import beats, best_card, rank_of, suit_of

from .counting import Count

# A card's chance of a trick shrinks with each higher card out, and again without small cards to guard it.
PER_HIGHER_CARD = 0.55
UNGUARDED = 0.35
# Any trump may cut, and a card that would be cut now may win once the trumps are gone.
SMALL_TRUMP = 0.5
LONG_CARD = 0.1
# Settles ties in favour of keeping the higher card.
PER_RANK = 0.003


def trick_chances(count: Count, card: Card) -> list[float]:
    """The chance that each seat takes the trick if `card` is played and the rest try for it."""
    board, trump = count.board, count.trump
    cards = (*board.contenders, card)
    led, best = suit_of(cards[0]), best_card(cards, trump)
    holder = (board.leader + cards.index(best)) % 4
    to_play = [(board.leader + place) % 4 for place in range(len(cards), 4)]

    chances, left = [0.0] * 4, 1.0
    if led != trump:
        higher = [other for other in count.trumps_out if beats(other, best, trump)]
        cuts = [
            count.void(seat, led) * (1 if count.any_card_may_cut else count.holds_any(seat, higher)) for seat in to_play
        ]
        left = prod(1 - cut for cut in cuts)
        for seat, cut in zip(to_play, cuts, strict=True):
            chances[seat] = cut and (1 - left) * cut / sum(cuts)
    if suit_of(best) == led:
        for other in count.above(best):
            before = left
            for seat in to_play:
                share = before * count.odds[seat][other]
                chances[seat] += share
                left -= share
    chances[holder] += max(left, 0.0)
    return chances


def team_chance(count: Count, card: Card) -> float:
    chances = trick_chances(count, card)
    return chances[count.seat] + chances[count.partner]


def stands(count: Count, card: Card) -> float:
    """The chance that no opponent still to play can beat `card`, which is winning the trick."""
    board = count.board
    led = suit_of(board.cards[0] if board.cards else card)
    chance = 1.0
    for seat in count.opponents:
        if (seat - board.leader) % 4 > len(board.cards):
            higher = count.holds_any(seat, count.above(card))
            if suit_of(card) == led:
                chance *= max(0.0, 1 - higher - count.cuts(seat, led))
            else:
                chance *= 1 - higher * count.void(seat, led)
    return chance


def worth(count: Count, card: Card) -> float:
    """Roughly how many later tricks the hand loses by parting with `card`."""
    suit = count.mine[suit_of(card)]
    rest = [other for other in suit if other != card]
    return _tricks_in(count, suit) - _tricks_in(count, rest) + PER_RANK * rank_of(card)


def _tricks_in(count: Count, cards: list[Card]) -> float:
    """The tricks to expect from some cards of one suit, given from high to low."""
    tricks = 0.0
    for place, card in enumerate(cards):
        higher = len(count.above(card))
        chance = PER_HIGHER_CARD**higher
        if higher >= len(cards):
            chance *= UNGUARDED
        if suit_of(card) == count.trump:
            tricks += SMALL_TRUMP + (1 - SMALL_TRUMP) * chance
        else:
            tricks += chance * (LONG_CARD + (1 - LONG_CARD) * count.uncut(suit_of(card), max(place, higher)))
    return tricks
