"""Entrants meet others with as many points, whom they have not played."""

from itertools import combinations

from .event import Event, Round, between, bye
from .matching import cheapest_pairs
from .standings import totals

NOBODY = -1


def next_round(event: Event) -> Round:
    """The leaders' table comes first, and the bye last."""
    present, byes, points = event.present, event.byes(), [row.points for row in totals(event)]
    met = {frozenset(table.entrants) for table in event.tables if table.score}
    # Each of these costs more than all that the lesser faults can add up to.
    for_a_point_of_the_bye = len(present) * max(points) ** 2 + 1
    for_a_rematch = (max(points) + 1) * for_a_point_of_the_bye
    costs = {
        (one, other): for_a_rematch * (frozenset((one, other)) in met) + (points[one] - points[other]) ** 2
        for one, other in combinations(present, 2)
    }
    if len(present) % 2:
        fewest = min(byes[entrant] for entrant in present)
        costs |= {(NOBODY, each): for_a_point_of_the_bye * points[each] for each in present if byes[each] == fewest}
    pairs = sorted(cheapest_pairs(costs), key=lambda pair: (NOBODY in pair, -points[pair[0]] - points[pair[1]]))
    return tuple(bye(other) if one == NOBODY else between(one, other) for one, other in pairs)
