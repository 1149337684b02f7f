"""Who should sit with whom. Pure policy: it reads no database and no clock."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from operator import attrgetter
from statistics import fmean

# The gap in rating that the longest-waiting will accept, at once and for each second waited.
FIRST_WINDOW, WINDOW_A_SECOND = 100, 60
NEAREST = 12
PAIR_WAITS = 10
"""For how many seconds a pair is kept for another pair, if there is one to wait for."""

Blocks = Collection[tuple[int, int]]
Seating = tuple[int | None, ...]
"""A user's id for each seat; None for the computer."""


@dataclass(frozen=True)
class Entry:
    """One player, or two who must be partners."""

    ratings: dict[int, float]
    """By user id."""
    waited: float
    accepts_computers: bool = False
    avoids_pairs: bool = False

    @property
    def is_pair(self) -> bool:
        return len(self.ratings) == 2

    @property
    def rating(self) -> float:
        return fmean(self.ratings.values())


def tables(
    entries: Sequence[Entry], blocks: Blocks, computer_rating: float, *, pair_coming: bool = False
) -> Iterator[Seating]:
    """As many tables as can be made, for the longest-waiting first: of two pairs, of any people, then with computers.

    `pair_coming` says that somebody is waiting for their partner to accept.
    """
    waiting = sorted(entries, key=lambda entry: -entry.waited)

    def is_free(entry: Entry) -> bool:
        if not entry.is_pair or entry.waited >= PAIR_WAITS:
            return True
        rivals = (other for other in waiting if other.is_pair and other is not entry)
        return not (pair_coming or any(_get_on((entry, other), blocks) for other in rivals))

    for takes_part, least in ((attrgetter("is_pair"), 4), (is_free, 4), (attrgetter("accepts_computers"), 1)):
        pool = list(filter(takes_part, waiting))
        for anchor in list(pool):
            if anchor in pool and (group := _best_group(anchor, pool, blocks, least)):
                waiting = [entry for entry in waiting if entry not in group]
                pool = [entry for entry in pool if entry not in group]
                yield _balanced(group, computer_rating)


def _best_group(anchor: Entry, pool: list[Entry], blocks: Blocks, least: int) -> tuple[Entry, ...] | None:
    """The most people, up to four, and then the closest in rating, who can sit with `anchor`."""

    def gap(entry: Entry) -> float:
        return abs(entry.rating - anchor.rating)

    window = FIRST_WINDOW + WINDOW_A_SECOND * anchor.waited
    near = [
        entry for entry in pool if entry is not anchor and gap(entry) <= window and _get_on((anchor, entry), blocks)
    ]
    near = sorted(near, key=gap)[:NEAREST]
    groups = [(anchor, *others) for count in range(4) for others in combinations(near, count)]
    groups = [group for group in groups if least <= _size(group) <= 4 and _get_on(group, blocks)]
    return min(groups, key=lambda group: (-_size(group), max(map(gap, group))), default=None)


def _size(group: Sequence[Entry]) -> int:
    return sum(len(entry.ratings) for entry in group)


def _get_on(group: Sequence[Entry], blocks: Blocks) -> bool:
    if any(entry.avoids_pairs for entry in group) and any(entry.is_pair for entry in group):
        return False
    return not any(
        (one, other) in blocks
        for first, second in permutations(group, 2)
        for one in first.ratings
        for other in second.ratings
    )


def _balanced(group: Sequence[Entry], computer_rating: float) -> Seating:
    ratings: dict[int | None, float] = {user: rating for entry in group for user, rating in entry.ratings.items()}
    sitters = [*ratings, *[None] * (4 - len(ratings))]
    ratings[None] = computer_rating

    def keeps_partners(seating: Seating) -> bool:
        return all(len({seating.index(user) % 2 for user in entry.ratings}) == 1 for entry in group)

    def imbalance(seating: Seating) -> float:
        return abs(sum(ratings[user] for user in seating[::2]) - sum(ratings[user] for user in seating[1::2]))

    return min(filter(keeps_partners, permutations(sitters)), key=imbalance)
