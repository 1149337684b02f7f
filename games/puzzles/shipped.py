"""The puzzles that come with the site, in `shipped.jsonl`, and which to offer."""

import hashlib
import json
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from django.urls import reverse

from accounts.models import User
from games.models import PuzzleRating, SolverRating
from games.rules import SeatView
from games.rules.position import read_position


@dataclass(frozen=True, eq=False)
class Puzzle:
    position: dict[str, Any]

    @cached_property
    def id(self) -> str:
        """From the position, so that links and ratings outlast a change to the file."""
        return hashlib.sha256("|".join((self.position["hand"], self.position["actions"])).encode()).hexdigest()[:8]

    @cached_property
    def view(self) -> SeatView:
        return read_position(self.position)

    @property
    def first_rating(self) -> float:
        """A guess, which people's tries correct: harder with more cards, and with the lead."""
        cards, played = (len(self.position[key].split()) for key in ("hand", "actions"))
        return 1100.0 + 120 * (cards - 3) + 150 * (played % 4 == 1)

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.id])


@cache
def all_puzzles() -> dict[str, Puzzle]:
    lines = Path(__file__).with_suffix(".jsonl").read_text().splitlines()
    return {puzzle.id: puzzle for puzzle in map(Puzzle, map(json.loads, lines))}


def of_the_day(day: date) -> Puzzle:
    puzzles = list(all_puzzles().values())
    return puzzles[day.toordinal() % len(puzzles)]


def rating_of(puzzle: Puzzle) -> float:
    stored = PuzzleRating.objects.filter(pk=puzzle.id).first()
    return stored.rating if stored else puzzle.first_rating


def solver_rating(user: User | None) -> SolverRating:
    return (user and SolverRating.objects.filter(user=user).first()) or SolverRating()


def next_for(user: User | None) -> Puzzle:
    """The untried one that is rated most like them. Once none is left, the one that they tried longest ago."""
    puzzles = all_puzzles()
    attempts = user.puzzle_attempts.exclude(solved=None).order_by("at").values_list("puzzle", flat=True) if user else ()
    tried = dict.fromkeys(id for id in attempts if id in puzzles)
    untried = [puzzle for id, puzzle in puzzles.items() if id not in tried]
    if not untried:
        return puzzles[next(iter(tried))]
    own, ratings = solver_rating(user).rating, dict(PuzzleRating.objects.values_list("puzzle", "rating"))
    return min(untried, key=lambda puzzle: abs(ratings.get(puzzle.id, puzzle.first_rating) - own))
