"""The score of a match played with real cards."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.names import namesake_numbers, numbered
from games.rules import Rules

from .match import new_match_id


class Scorepad(models.Model):
    id = models.CharField(max_length=16, primary_key=True, default=new_match_id)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="scorepads")
    names = models.JSONField()
    """In order of play, from the first caller. Empty for somebody who has deleted their account."""
    options = models.JSONField()
    rounds = models.JSONField(default=list)
    """[team, how it won], as they were tapped. The score follows from these."""
    taps = models.JSONField(default=list)
    """The ids of the latest, so that one sent twice counts once."""
    version = models.PositiveIntegerField(default=0)
    club = models.ForeignKey("Club", models.SET_NULL, null=True, related_name="scorepads")
    players = models.JSONField(default=list)
    """In a club's ledger, the id of each name's ClubPlayer."""
    began_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        verbose_name, verbose_name_plural = _("Scorepad"), _("Scorepads")

    def __str__(self) -> str:
        return " · ".join(self.shown_names)

    def get_absolute_url(self) -> str:
        return reverse("scorepad", args=[self.pk])

    @property
    def rules(self) -> Rules:
        return Rules.from_dict(self.options)

    @property
    def shown_names(self) -> list[str]:
        """Namesakes are numbered, as they are at a table."""
        names = [name or gettext("Deleted player") for name in self.names]
        return [*map(numbered, names, namesake_numbers(names))]
