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
from games.models import PuzzleAttempt, PuzzleRating, SolverRating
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


def tried_by(user: User | None) -> list[tuple[Puzzle, PuzzleAttempt]]:
    """The latest first. A puzzle that no longer ships is passed over."""
    puzzles, attempts = all_puzzles(), user.puzzle_attempts.order_by("-at", "-pk") if user else ()
    return [(puzzles[attempt.puzzle], attempt) for attempt in attempts if attempt.puzzle in puzzles]


def next_for(user: User | None) -> Puzzle | None:
    """The one that they are in the middle of, or else the untried one that is rated most like them, if any is left."""
    tried = dict(tried_by(user))
    if begun := next((puzzle for puzzle, attempt in tried.items() if attempt.solved is None), None):
        return begun
    own, ratings = solver_rating(user).rating, dict(PuzzleRating.objects.values_list("puzzle", "rating"))
    untried = (puzzle for puzzle in all_puzzles().values() if puzzle not in tried)
    return min(untried, key=lambda puzzle: abs(ratings.get(puzzle.id, puzzle.first_rating) - own), default=None)
