from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .match import Queue

STARTING_MU, STARTING_SIGMA = 1500.0, 200.0
PROVISIONAL_MATCHES = 10


class Rating(models.Model):
    """An account's standing in one queue. The number shown is openskill's mu, rounded."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings", verbose_name=_("Player"))
    queue = models.CharField(_("Queue"), max_length=20, choices=Queue)
    mu = models.FloatField("μ", default=STARTING_MU)
    sigma = models.FloatField("σ", default=STARTING_SIGMA)
    matches = models.PositiveIntegerField(_("Matches"), default=0)
    wins = models.PositiveIntegerField(_("Matches won"), default=0)

    class Meta:
        verbose_name, verbose_name_plural = _("Rating"), _("Ratings")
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
    match = models.ForeignKey("Match", models.CASCADE, related_name="rating_changes", verbose_name=_("Match"))
    mu_before = models.FloatField(_("μ before"))
    mu_after = models.FloatField(_("μ after"))
    sigma_before = models.FloatField(_("σ before"))
    sigma_after = models.FloatField(_("σ after"))
    won = models.BooleanField(_("Won"))
    note = models.CharField(_("Details"), max_length=20, choices=Note, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name, verbose_name_plural = _("Rating change"), _("Rating changes")
        constraints = [models.UniqueConstraint(fields=["rating", "match"], name="rated_once")]
        indexes = [
            models.Index(fields=["rating", "-id"], name="latest_changes"),
            models.Index(fields=["at"], name="changes_of_the_week"),
        ]

    def __str__(self) -> str:
        # With a true minus sign.
        return f"{self.after - self.before:+d}".replace("-", "−")

    @property
    def before(self) -> int:
        return round(self.mu_before)

    @property
    def after(self) -> int:
        return round(self.mu_after)
