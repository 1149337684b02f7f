"""Putting a ledger's players or pairs in order, by the share of their matches that they won."""

from collections.abc import Mapping
from typing import TypeVar

MATCHES_FOR_A_PLACE = {"tonight": 3, "month": 5, "year": 10, "all": 10}

Who = TypeVar("Who")
Figures = tuple[int, ...]
"""It begins with the matches won and the matches lost, and ends with the matches drawn."""


def played(figures: Figures) -> int:
    return figures[0] + figures[1] + figures[-1]


def share_won(figures: Figures) -> float:
    """A draw counts as half a win."""
    return (figures[0] + figures[-1] / 2) / (played(figures) or 1)


def matches_needed(figures: Mapping[Who, Figures], period: str) -> int:
    """Never more than half as many as the keenest has played, so that a quiet month has places too."""
    most = max(map(played, figures.values()), default=0)
    return max(1, min(MATCHES_FOR_A_PLACE[period], (most + 1) // 2))


def places(figures: Mapping[Who, Figures], needed: int) -> dict[Who, int | None]:
    """The best first, and those with too few matches last, without a place. Equal records share a place."""
    merits = {who: (played(each) >= needed, share_won(each), each[0], -each[1]) for who, each in figures.items()}
    first_with: dict[tuple[bool, float, int, int], int] = {}
    return {
        who: first_with.setdefault(merits[who], number) if merits[who][0] else None
        for number, who in enumerate(sorted(merits, key=merits.__getitem__, reverse=True), 1)
    }
