from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .match import Queue

STARTING_MU, STARTING_SIGMA = 1500.0, 200.0
PROVISIONAL_MATCHES = 10


class Rating(models.Model):
    """An account's standing in one queue. The number shown is openskill's mu, rounded."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings")
    queue = models.CharField(max_length=20, choices=Queue)
    mu = models.FloatField(default=STARTING_MU)
    sigma = models.FloatField(default=STARTING_SIGMA)
    matches = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "queue"], name="one_rating_a_queue")]
        indexes = [models.Index(fields=["queue", "-mu"], name="leaderboard")]

    def __str__(self) -> str:
        return f"{self.shown}{'?' if self.provisional else ''}"

    @property
    def shown(self) -> int:
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES


class RatingChange(models.Model):
    """What one match did to one rating."""

    class Note(models.TextChoices):
        LEFT = "left", _("Left the match")
        PARTNER_LEFT = "partner_left", _("Partner left: nothing lost")
        CEILING = "ceiling", _("Computers cannot lift a rating further")

    rating = models.ForeignKey(Rating, models.CASCADE, related_name="changes")
    match = models.ForeignKey("Match", models.CASCADE, related_name="rating_changes")
    mu_before = models.FloatField()
    mu_after = models.FloatField()
    sigma_before = models.FloatField()
    sigma_after = models.FloatField()
    won = models.BooleanField()
    note = models.CharField(max_length=20, choices=Note, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rating", "match"], name="rated_once")]
        indexes = [models.Index(fields=["rating", "-id"], name="latest_changes")]

    def __str__(self) -> str:
        # With a true minus sign.
        return f"{self.after - self.before:+d}".replace("-", "−")

    @property
    def before(self) -> int:
        return round(self.mu_before)

    @property
    def after(self) -> int:
        return round(self.mu_after)
