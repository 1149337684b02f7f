"""People enter alone, and have another partner in each round."""

from collections import Counter
from itertools import combinations, product

from .event import Event, Fixture, Round, Side, bye
from .matching import cheapest_pairs

FIRST_ROUNDS = {
    4: [(3, 0, 1, 2)],
    5: [(1, 4, 2, 3)],
    8: [(7, 0, 4, 5), (1, 3, 2, 6)],
    9: [(1, 2, 3, 6), (4, 8, 5, 7)],
    12: [(11, 0, 4, 5), (1, 10, 2, 8), (3, 7, 6, 9)],
    13: [(1, 12, 8, 5), (2, 11, 3, 10), (4, 9, 6, 7)],
    16: [(15, 0, 1, 2), (3, 6, 9, 11), (4, 13, 8, 12), (5, 10, 7, 14)],
    17: [(1, 16, 4, 13), (2, 15, 8, 9), (3, 14, 5, 12), (6, 11, 7, 10)],
}
"""Of the schedules in which everybody partners everybody once and opposes them twice. The first two are partners."""


def next_round(event: Event) -> Round:
    size = len(event.entrants)
    followed = size in FIRST_ROUNDS and all(
        _meetings(round) == _meetings(_scheduled(size, turn)) for turn, round in enumerate(event.rounds)
    )
    return _scheduled(size, len(event.rounds)) if followed and not event.out else _least_repeating(event)


def _scheduled(size: int, turn: int) -> Round:
    def moved(entrant: int) -> int:
        if size == 9:
            return 3 * ((entrant // 3 + turn // 3) % 3) + (entrant + turn) % 3
        # With an even number, the last entrant stays in their seat.
        circle = size - 1 + size % 2
        return (entrant + turn) % circle if entrant < circle else entrant

    seated = (tuple(map(moved, table)) for table in FIRST_ROUNDS[size])
    tables = tuple(Fixture((table[:2], table[2:])) for table in seated)
    return (*tables, bye(moved(0))) if size % 2 else tables


def _meetings(round: Round) -> set[frozenset[frozenset[int]]]:
    return {frozenset(map(frozenset, fixture.sides)) for fixture in round if not fixture.is_bye}


def _least_repeating(event: Event) -> Round:
    """Who sits out and who are partners is one matching, and which partnerships meet is another."""
    present, byes = event.present, event.byes()
    partnered = Counter(frozenset(side) for table in event.tables for side in table.sides)
    opposed = Counter(frozenset(pair) for table in event.tables for pair in product(*table.sides))
    # A partnership that repeats at all costs more than how often the others have, and a bye more than both.
    for_a_repeat = len(present) * len(event.rounds) + 1
    for_a_bye = len(present) * 2 * for_a_repeat

    def cost_of_partners(pair: Side) -> int:
        return (times := partnered[frozenset(pair)]) and for_a_repeat + times

    def cost_of_meeting(one: Side, other: Side) -> int:
        return sum(opposed[frozenset(pair)] ** 2 for pair in product(one, other))

    chairs_aside = range(-(len(present) % 4), 0)
    pairs = cheapest_pairs(
        {pair: cost_of_partners(pair) for pair in combinations(present, 2)}
        | {(chair, entrant): for_a_bye * byes[entrant] for chair in chairs_aside for entrant in present}
    )
    sides = [pair for pair in pairs if pair[0] >= 0]
    costs = {
        (one, other): cost_of_meeting(sides[one], sides[other]) for one, other in combinations(range(len(sides)), 2)
    }
    tables = tuple(Fixture((sides[one], sides[other])) for one, other in cheapest_pairs(costs))
    sitting_out = sorted(entrant for chair, entrant in pairs if chair < 0)
    return (*tables, bye(*sitting_out)) if sitting_out else tables
