"""The fast player that Master imagines in every seat: a small network that scores each sensible card.

It sees one hand and the board, never the other hands. Each feature names one row of the weights, and
a card's score is what it is expected to gain over the others, in the units of `fit/expert.py`.
"""

from itertools import accumulate

from .native import FEATURES, Ints, Weights, count, highest, kernel, lowest, respond
from .state import (
    ACE_RULE,
    BEST,
    BEST_SEAT,
    CALLER,
    DECLARER,
    DENIED,
    LAST_TO_LEAD,
    LED,
    NO_TRUMP,
    NOBODY,
    PLACE,
    RUN_ACE,
    RUN_SEAT,
    TAKEN,
    TRICKS,
    TRUMP,
    TURN,
    UNPLAYED,
    VOIDS,
    barred,
    is_ace,
    legal,
    suit_cards,
    winners,
)

# Where each feature's rows start. Row 0 holds the output weights.
_SIZES = (64, 70, 66, 64, 105, 80, 65, 512, 64, 144, 210, 270, 405, 192, 576, 192, 144, 144, 162)
_STARTS = tuple(accumulate(_SIZES, initial=1))
_TRICK, _TRUMPS, _RACE, _CALL, _PILE, _LED, _STAGE, _TRUMPS_OUT, _LED_OUT, _SHAPE = _STARTS[:10]
_LENGTH, _TOPS, _CUTS, _SHORT, _HONOURS, _RANK, _SPARE, _TAKES, _THREATS, _ROLE = _STARTS[10:]
_OF_THE_BOARD = 10
ROWS = 3 * _ROLE
"""Leading, following suit and being out of the suit each have rows of their own."""
SHEET = (13, FEATURES)
"""The shape of the array in which `describe` writes a line for each card."""


@kernel
def lowest_equal(state: Ints, hand: int, card: int) -> int:
    """The lowest card of `hand` that does just what `card` does, as no card still in play lies between them."""
    if state[ACE_RULE] and is_ace(state, card):
        return card
    others = state[UNPLAYED] & ~hand | (1 << state[BEST] if state[PLACE] else 0)
    suit = suit_cards(card >> 4)
    under = others & suit & ((1 << card) - 1)
    return lowest(hand & suit & (-1 << highest(under)) if under else hand & suit)


@kernel
def sensible(state: Ints, hand: int) -> int:
    """The cards worth a thought: each suit's smallest, its two best to lead, and any that would win."""
    playable = legal(state, hand)
    if playable & (playable - 1) == 0:
        return playable
    cards = 0
    for suit in range(4):
        held = playable & suit_cards(suit)
        cards |= held & -held
        if state[PLACE] == 0:
            for _ in range(2):
                if held:
                    card = lowest_equal(state, hand, highest(held))
                    cards |= 1 << card
                    held &= (1 << card) - 1
    if state[PLACE]:
        held = playable & winners(state) & (suit_cards(state[LED]) | suit_cards(state[TRUMP]))
        while held:
            card = lowest_equal(state, hand, highest(held))
            cards |= 1 << card
            held &= (1 << card) - 1
    return cards


@kernel
def _shown_out(state: Ints, suit: int) -> int:
    """A bit for each other seat, in order of play, that is known to have none of `suit`."""
    seat, bits = state[TURN], 0
    for step in range(1, 4):
        bits |= (state[VOIDS + ((seat + step) & 3)] >> suit & 1) << (step - 1)
    return bits


@kernel
def _spread(state: Ints, cards: int, most: int) -> int:
    """A digit for each other seat, in order of play: how many of `cards` it has not denied, up to `most`."""
    seat, digits = state[TURN], 0
    for step in range(1, 4):
        digits = digits * (most + 1) + min(count(cards & ~state[DENIED + ((seat + step) & 3)]), most)
    return digits


@kernel
def _top(cards: int) -> int:
    """The highest of `cards`, as a set."""
    return cards & 1 << highest(cards | 1)


@kernel
def _above(out: int, card: int) -> int:
    return count(out & suit_cards(card >> 4) & (-2 << card))


@kernel
def describe(state: Ints, hand: int, cards: int, sheet: Ints) -> int:
    """Write the features of each of `cards`, lowest first, and return how many there are."""
    seat, place, trump = state[TURN], state[PLACE], state[TRUMP]
    out, trumps = state[UNPLAYED] & ~hand, suit_cards(trump)
    role = _ROLE * (0 if place == 0 else 1 if hand & suit_cards(state[LED]) else 2)
    trumpless = _shown_out(state, trump) if out & trumps else 7
    tops, sure, shortest = 0, 0, 3
    for suit in range(4):
        mine = hand & suit_cards(suit)
        masters = count(mine & (-1 << highest(out & suit_cards(suit) | 1)))
        sure += masters
        if suit != trump:
            tops, shortest = tops + (masters > 0), min(shortest, count(mine))

    trick, led, led_out, winning, ours = 0, 0, 0, 0, 0
    if place:
        winning, ours = winners(state), int(state[BEST_SEAT] == seat ^ 2)
        trick = ((place * 2 + ours) * 4 + min(_above(out, state[BEST]), 3)) * 2 + (state[BEST] >> 4 != state[LED])
        led = _shown_out(state, state[LED]) * 10 + min(count(out & suit_cards(state[LED])), 9)
        led_out = _spread(state, out & suit_cards(state[LED]), 3)
    race = min(state[TAKEN + (seat & 1)], 7) * 8 + min(state[TAKEN + 1 - (seat & 1)], 7)
    if state[DECLARER] != NOBODY:
        race = 64 + ((state[DECLARER] ^ seat) & 1)
    run = 4 if state[RUN_SEAT] == NOBODY else (state[RUN_SEAT] - seat) & 3
    bar = 2 if barred(state) else state[ACE_RULE] & state[RUN_ACE]
    pile = min(state[TRICKS] - state[TAKEN] - state[TAKEN + 1], 6)
    call = (((state[CALLER] - seat) & 3) * 8 + trumpless) * 2 + (hand & trumps > out & trumps)
    sheet[0, 0] = role + _TRICK + trick
    sheet[0, 1] = role + _TRUMPS + min(count(hand & trumps), 6) * 10 + min(count(out & trumps), 9)
    sheet[0, 2] = role + _RACE + race
    sheet[0, 3] = role + _CALL + call
    sheet[0, 4] = role + _PILE + (pile * 5 + run) * 3 + bar
    sheet[0, 5] = role + _LED + led
    sheet[0, 6] = role + _STAGE + state[TRICKS] * 5 + tops
    sheet[0, 7] = role + _TRUMPS_OUT + _spread(state, out & trumps, 3) * 8 + _spread(state, _top(out & trumps), 1)
    sheet[0, 8] = role + _LED_OUT + led_out
    honours = count(hand & trumps & (-1 << highest(out & trumps ^ _top(out & trumps) | 1)))
    sheet[0, 9] = role + _SHAPE + (min(sure, 8) * 4 + shortest) * 4 + min(honours, 3)

    line = 0
    while cards:
        suit = lowest(cards) >> 4
        whole = suit_cards(suit)
        mine, theirs = hand & whole, out & whole
        kind = 2 if trump == NO_TRUMP else int(suit == trump)
        length = (kind * 7 + min(count(mine), 7) - 1) * 10 + min(max(count(theirs) - 1, 0), 9)
        first = highest(mine)
        rest = mine ^ 1 << first
        second, third = 5, 2
        if rest:
            second = min(_above(out, highest(rest)), 4)
            rest ^= 1 << highest(rest)
            third = min(_above(out, highest(rest)), 2) if rest else 2
        top_cards = ((kind * 5 + min(_above(out, first), 4)) * 6 + second) * 3 + third
        void = _shown_out(state, suit) if theirs else 7
        cuts = kind
        for other in range(3):
            cuts = cuts * 3 + (void >> other & 1) + ((void & trumpless) >> other & 1)
        leader = 4 if state[LAST_TO_LEAD + suit] == NOBODY else (state[LAST_TO_LEAD + suit] - seat) & 3
        short = kind * 64 + _spread(state, theirs, 3)
        holders = _spread(state, _top(theirs), 1) * 8 + _spread(state, _top(theirs ^ _top(theirs)), 1)

        while cards & whole:
            card = lowest(cards)
            cards &= cards - 1
            under, wins, above = (1 << card) - 1, winning >> card & 1, _above(out, card)
            cheapest = (mine & under == 0) * 2 + (mine & winning & under == 0 if place else _above(out, first) == above)
            spare = (kind * 6 + min(count(theirs & under), 5)) * 4 + min(count(mine >> card) - 1, 3)
            for feature in range(_OF_THE_BOARD):
                sheet[line, feature] = sheet[0, feature]
            threats = _spread(state, theirs & ~under, 2)
            sheet[line, 10] = role + _LENGTH + length
            sheet[line, 11] = role + _TOPS + top_cards
            sheet[line, 12] = role + _CUTS + cuts * 5 + leader
            sheet[line, 13] = role + _SHORT + short
            sheet[line, 14] = role + _HONOURS + (kind * 3 + min(_above(out, first), 2)) * 64 + holders
            sheet[line, 15] = role + _RANK + ((kind * 8 + min(above, 7)) * 2 + wins) * 4 + cheapest
            sheet[line, 16] = role + _SPARE + spare * 2 + (state[ACE_RULE] & is_ace(state, card))
            sheet[line, 17] = role + _TAKES + (((kind * 4 + place) * 2 + ours) * 2 + wins) * 3 + min(above, 2)
            sheet[line, 18] = role + _THREATS + (kind * 2 + wins) * 27 + threats
            line += 1
    return line


@kernel
def _holds_the_rest(state: Ints, hand: int) -> bool:
    """Whether every card is a top card, with trumps enough to draw all the others."""
    out, trumps = state[UNPLAYED] & ~hand, suit_cards(state[TRUMP])
    for suit in range(4):
        mine = hand & suit_cards(suit)
        if mine and mine & -mine < out & suit_cards(suit):
            return False
    return bool(hand & trumps) and count(hand & trumps) >= count(out & trumps)


@kernel
def best_of(state: Ints, hand: int, weights: Weights, sheet: Ints) -> int:
    if state[PLACE] == 0 and _holds_the_rest(state, hand):
        return lowest(hand & suit_cards(state[TRUMP]))
    cards = sensible(state, hand)
    choice = lowest(cards)
    if cards & (cards - 1):
        best = -1e9
        for line in range(describe(state, hand, cards, sheet)):
            score = respond(weights, sheet, line)
            if score > best:
                best, choice = score, lowest(cards)
            cards &= cards - 1
    return choice
