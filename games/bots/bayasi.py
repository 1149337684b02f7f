"""Whether to declare bayasi: the chance of all thirteen tricks, against what is staked on it."""

from random import Random

from games.rules import Card, SeatView, team_of
from games.rules.cards import ACE, beats, best_card, of_suit, rank_of, suit_of

from .counting import Count
from .stakes import value_of_points

SAMPLES = 100
FEWEST_TRUMPS = 5
MOST_LOSERS = 3
FIRST_SEVEN = 0.8
"""The least chance that a hand worth sampling takes the first seven tricks."""


def should_declare(count: Count, view: SeatView, rng: Random) -> bool:
    if not _could_sweep(count):
        return False
    rules, team = count.board.rules, team_of(count.seat)
    we_need, they_need = (max(rules.target - view.score[side], 1) for side in (team, 1 - team))

    def match_chance(gained: int, conceded: int = 0) -> float:
        """Points past the target are worth nothing, so outcomes are compared by the race to it."""
        if rules.deals:
            return value_of_points(view, team, gained) if gained else -value_of_points(view, 1 - team, conceded)
        ours, theirs = max(we_need - gained, 0), max(they_need - conceded, 0)
        return theirs / (ours + theirs)

    points, sweep = rules.points, _sweep_chance(count, rng)
    declared = sweep * match_chance(points.bayasi) + (1 - sweep) * match_chance(0, points.goon_court)
    # Undeclared, a hand this strong wins the round at the least.
    called = team == team_of(count.board.caller)
    win, court = (points.win, points.court) if called else (points.defence, points.goon_court)
    court_chance = max(sweep, FIRST_SEVEN) if rules.court == "first_seven" else sweep
    return declared > court_chance * match_chance(court) + (1 - court_chance) * match_chance(win)


def _could_sweep(count: Count) -> bool:
    """A quick look, which spares nearly every hand the sampling."""
    if len(count.trumps) < FEWEST_TRUMPS or count.above(count.trumps[0]):
        return False
    if cards := count.board.cards:
        first = (count.mine[suit_of(cards[0])] or count.trumps)[0]
        if count.above(first) or not beats(first, best_card(cards, count.trump), count.trump):
            return False
    return sum(_losers(count, cards) for cards in count.mine.values()) <= MOST_LOSERS


def _losers(count: Count, cards: list[Card]) -> int:
    """How many of a suit's first three tricks are not certain to fall to `cards`."""
    top = cards[:3]
    return sum(place + len(count.above(card)) >= len(top) for place, card in enumerate(top))


def _sweep_chance(count: Count, rng: Random) -> float:
    """The share of possible deals in which drawing trumps and cashing from the top takes every trick."""
    cards = [card for suit in count.out.values() for card in suit]
    right, left = count.opponents
    first, second = count.board.cards_held(right), count.board.cards_held(left)
    made = 0
    for _ in range(SAMPLES):
        rng.shuffle(cards)
        hands = {right: cards[:first], left: cards[first : first + second]}
        made += not any(_stops(count, seat, hand, cards[first + second :]) for seat, hand in hands.items())
    return made / SAMPLES


def _stops(count: Count, seat: int, hand: list[Card], partners_hand: list[Card]) -> bool:
    """Whether the opponent at `seat` would take a trick with `hand`."""
    board = count.board
    if board.cards and (seat - board.leader) % 4 > len(board.cards):
        led = suit_of(board.cards[0])
        if led != count.trump and not of_suit(hand, led):
            return True
    for suit, mine in count.mine.items():
        ours, theirs = [rank_of(card) for card in mine], [rank_of(card) for card in of_suit(hand, suit)]
        if suit == count.trump and len(theirs) > len(ours):
            return True
        if not ours or not theirs:
            continue
        if f"A{suit}" in partners_hand:
            ours = [ACE, *ours[:-1]]
        # An opponent keeps its best card for as long as it has smaller ones to follow with.
        if max(theirs) > ours[min(len(theirs), len(ours)) - 1]:
            return True
    return False
