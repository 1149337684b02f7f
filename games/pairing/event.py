"""An event and its results. Entrants are numbers from 0, in the order of the draw."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

Side = tuple[int, ...]
Lead = tuple[int, int]
"""How far side 0 was ahead in one deal: in points, and in tricks."""


class System(StrEnum):
    LEAGUE = "league"
    SWISS = "swiss"
    KNOCKOUT = "knockout"
    DRIVE = "drive"

    @property
    def entrants(self) -> range:
        """How many it can have."""
        least, most = {"league": (2, 12), "swiss": (4, 64), "knockout": (2, 64), "drive": (4, 48)}[self]
        return range(least, most + 1)

    @property
    def side_size(self) -> int:
        """An entrant is a pair, except in a drive."""
        return 2 if self == System.DRIVE else 1

    @property
    def has_a_length(self) -> bool:
        return self in (System.SWISS, System.DRIVE)


@dataclass(frozen=True, slots=True)
class Fixture:
    """A table of one round, or with a single side, those who have no table."""

    sides: tuple[Side, ...]
    score: tuple[int, int] | None = None
    forfeit: frozenset[int] = frozenset()
    """The sides that did not play."""
    void: bool = False
    deals: tuple[Lead | None, ...] = ()

    @property
    def is_bye(self) -> bool:
        return len(self.sides) == 1

    @property
    def is_finished(self) -> bool:
        return self.is_bye or self.void or bool(self.score or self.forfeit)

    @property
    def entrants(self) -> list[int]:
        return [entrant for side in self.sides for entrant in side]

    def lead_of(self, side: int) -> int:
        return self.score[side] - self.score[1 - side] if self.score else 0

    def won_by(self, side: int) -> bool:
        return side not in self.forfeit if self.forfeit else self.lead_of(side) > 0


Round = tuple[Fixture, ...]


def between(one: int, other: int) -> Fixture:
    return Fixture(((one,), (other,)))


def bye(*entrants: int) -> Fixture:
    return Fixture((entrants,))


@dataclass(frozen=True, slots=True)
class Event:
    system: System
    entrants: tuple[str, ...]
    rounds: tuple[Round, ...] = ()
    length: int = 0
    """The number of rounds in a Swiss or a drive."""
    shared_deals: bool = False
    out: frozenset[int] = frozenset()
    """Those who have withdrawn or are resting."""

    @property
    def numbers(self) -> range:
        return range(len(self.entrants))

    @property
    def present(self) -> list[int]:
        return [entrant for entrant in self.numbers if entrant not in self.out]

    @property
    def fixtures(self) -> Iterator[Fixture]:
        return (fixture for round in self.rounds for fixture in round)

    @property
    def tables(self) -> Iterator[Fixture]:
        return (fixture for fixture in self.fixtures if not fixture.is_bye)

    def byes(self) -> list[int]:
        """By entrant. A round that was missed counts as one, so that leaving and coming back earns none."""
        seated = Counter(entrant for table in self.tables for entrant in table.entrants)
        return [len(self.rounds) - seated[entrant] for entrant in self.numbers]
