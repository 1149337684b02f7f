"""The four styles in which Master imagines a seat playing, and how well each explains the cards of a seat."""

from math import exp

from .native import Dice, Floats, Ints, Weights, count, fraction, kernel, respond
from .policy import describe, lowest_equal, sensible
from .state import CALLER, CLUB, EXPERT, HAND, LED, PLACE, SEALED, SIZE, SLIPS, STYLE, TURN, legal

CARD = SIZE
"""A line of the history is the round as it stood, and then the card that was played."""

OWN_WAY, CARELESS = 2, 3
STYLES = 4
"""The expert and the club player; one who plays sound cards by other habits; and a club player who often slips."""

SLIP_SHARES = (0.06, 0.06, 0.15, 0.5)
"""For each style, the share of its cards that are put down to chance."""
CARELESS_SLIPS = 0.4
"""The share of turns on which a careless seat plays any card at all in a play-out."""
DOUBT = 0.025
"""A card that scores this much less than another is chosen 1/e as often; in its own way, four times this much."""


@kernel
def _chances_of_line(weights: Weights, sheet: Ints, lines: int, chosen: int) -> tuple[float, float]:
    """That the policy chooses this line: when followed closely, and when followed loosely."""
    played, closely, loosely = respond(weights, sheet, chosen), 1.0, 1.0
    for line in range(lines):
        if line != chosen:
            odds = exp(min((respond(weights, sheet, line) - played) / (4 * DOUBT), 8.0))
            closely, loosely = closely + odds * odds * odds * odds, loosely + odds
    return 1 / closely, 1 / loosely


@kernel
def _tells_nothing(state: Ints) -> bool:
    """While a card is sealed, the policy is trusted only for following suit by those who do not know the trump."""
    follows = state[PLACE] != 0 and state[CARD] >> 4 == state[LED]
    return bool(state[SEALED] != 0 and (state[TURN] == state[CALLER] or not follows))


@kernel
def explain(history: Ints, seat: int, held: int, policies: Weights, sheet: Ints) -> tuple[float, float, float, float]:
    """For each style, the chance that it would have played the cards of `seat`, which now holds `held`.

    In `history` a hand is the cards played since.
    """
    expert = club = own_way = careless = 1.0
    for turn in range(len(history)):
        if history[turn, TURN] != seat or _tells_nothing(history[turn]):
            continue
        state = history[turn]
        hand = held | state[HAND + seat]
        card, cards = lowest_equal(state, hand, state[CARD]), sensible(state, hand)
        by_expert = by_club = loosely = float(cards >> card & 1)
        if by_expert and cards != 1 << card:
            lines, chosen = describe(state, hand, cards, sheet), count(cards & ((1 << card) - 1))
            by_expert, loosely = _chances_of_line(policies[EXPERT], sheet, lines, chosen)
            by_club = _chances_of_line(policies[CLUB], sheet, lines, chosen)[0]
        by_chance = 1 / count(legal(state, hand))
        expert *= by_expert + SLIP_SHARES[EXPERT] * (by_chance - by_expert)
        club *= by_club + SLIP_SHARES[CLUB] * (by_chance - by_club)
        own_way *= loosely + SLIP_SHARES[OWN_WAY] * (by_chance - loosely)
        careless *= by_club + SLIP_SHARES[CARELESS] * (by_chance - by_club)
    return expert, club, own_way, careless


@kernel
def draw_styles(state: Ints, odds: Floats, dice: Dice) -> None:
    """Give each seat a style for one play-out, in proportion to its line of `odds`."""
    state[SLIPS] = 0
    for seat in range(4):
        style, pick = 0, fraction(dice) * (odds[seat, 0] + odds[seat, 1] + odds[seat, 2] + odds[seat, 3])
        while style < STYLES - 1 and pick >= odds[seat, style]:
            pick, style = pick - odds[seat, style], style + 1
        state[STYLE + seat] = CLUB if style in (CLUB, CARELESS) else EXPERT
        for trick in range(13 if style == CARELESS else 0):
            state[SLIPS] |= (fraction(dice) < CARELESS_SLIPS) << (4 * trick + seat)
