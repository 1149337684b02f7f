from django.db import models
from django.utils import timezone


class Review(models.Model):
    """A request for Master's view of a match. What it finds is kept on each Round."""

    match = models.OneToOneField("Match", models.CASCADE, primary_key=True, related_name="review")
    asked_at = models.DateTimeField(default=timezone.now)
    leased_until = models.DateTimeField(null=True)
    """Until then a worker has it."""
    finished_at = models.DateTimeField(null=True, db_index=True)
    """Also set if Master cannot run, in which case the rounds have no review."""

    def __str__(self) -> str:
        return f"review of {self.match_id}"
