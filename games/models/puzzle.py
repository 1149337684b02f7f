"""Puzzles ship as a file. These are their ratings, and who has tried which."""

from django.conf import settings
from django.db import models
from django.utils import timezone

STARTING_RATING = 1200.0


class PuzzleRating(models.Model):
    """Made when an account first tries the puzzle."""

    puzzle = models.CharField(max_length=8, primary_key=True)
    rating = models.FloatField()

    def __str__(self) -> str:
        return self.puzzle


class SolverRating(models.Model):
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="solver_rating"
    )
    rating = models.FloatField(default=STARTING_RATING)
    tried = models.PositiveIntegerField(default=0)
    solved = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(round(self.rating))


class PuzzleAttempt(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="puzzle_attempts", db_index=False)
    puzzle = models.CharField(max_length=8)
    cards = models.CharField(max_length=60, blank=True)
    """The latest try: all that has been played since the puzzle's position."""
    wrong_at = models.PositiveSmallIntegerField(null=True)
    """The place in `cards` of a wrong one. What follows it is the play that beats it."""
    solved = models.BooleanField(null=True)
    """At the first try, which alone is rated; null until that is over."""
    gain = models.SmallIntegerField(null=True)
    """To their rating, while `cards` are those of the first try."""
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "puzzle"], name="one_attempt_a_puzzle")]

    def __str__(self) -> str:
        return f"{self.user} · {self.puzzle}"
