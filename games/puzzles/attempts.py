"""Playing a card in a puzzle, and what the first try does to the two ratings."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.models import PuzzleRating, SolverRating
from games.rules import Card, SeatView

from . import lines
from .shipped import Puzzle, rating_of
from .solver import Solver

PLAYERS_STEP, PUZZLES_STEP = 40, 20
"""The most that one try moves each rating, on the Elo scale."""


def views_along(puzzle: Puzzle, cards: Sequence[Card]) -> list[SeatView]:
    """Before the first of these cards, and after each."""
    return list(accumulate(cards, lines.after, initial=puzzle.view))


@lru_cache(4096)
def right_cards(puzzle: Puzzle, before: tuple[Card, ...]) -> tuple[Card, ...]:
    """Remembered, since a page that names them can be loaded again and again, and the solver is slow."""
    return tuple(lines.answers(views_along(puzzle, before)[-1], Solver()))


def play(user: User, puzzle: Puzzle, before: Sequence[Card], card: Card) -> None:
    """Add a legal card and the replies to it, unless their attempt has meanwhile moved on from `before`."""
    view, solver = lines.after(views_along(puzzle, before)[-1], card), Solver()
    is_right = solver.forces(lines.state(view))
    cards = [*before, card, *(lines.testing_replies if is_right else lines.refutation)(view, solver)]
    with transaction.atomic():
        User.require_lock(user.pk)
        attempt = user.puzzle_attempts.get_or_create(puzzle=puzzle.id)[0]
        if attempt.cards != " ".join(before):
            return
        attempt.cards, attempt.wrong_at, attempt.at = " ".join(cards), None if is_right else len(before), timezone.now()
        if attempt.solved is None and views_along(puzzle, cards)[-1].board.ending:
            attempt.solved, attempt.gain = is_right, _rate(user, puzzle, solved=is_right)
        attempt.save()


def begin_again(user: User, puzzle: Puzzle) -> None:
    """Only once the first try is over, or it would be a way out of a hard one."""
    user.puzzle_attempts.filter(puzzle=puzzle.id).exclude(solved=None).update(cards="", wrong_at=None, gain=None)


def _rate(user: User, puzzle: Puzzle, *, solved: bool) -> int:
    """Returns the change in the rating that they see. A guest, who is easily made, moves no puzzle's."""
    own = SolverRating.objects.get_or_create(user=user)[0]
    before, surprise = own.rating, solved - 1 / (1 + 10 ** ((rating_of(puzzle) - own.rating) / 400))
    own.rating, own.tried, own.solved = before + PLAYERS_STEP * surprise, own.tried + 1, own.solved + solved
    own.save()
    if not user.is_guest:
        PuzzleRating.objects.get_or_create(puzzle=puzzle.id, defaults={"rating": puzzle.first_rating})
        PuzzleRating.objects.filter(pk=puzzle.id).update(rating=F("rating") - PUZZLES_STEP * surprise)
    return round(own.rating) - round(before)
