from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class RuleFeedback(models.Model):
    """A reader's account of how their own table plays. It names no user."""

    place = models.CharField(_("Where do you play?"), max_length=80, blank=True)
    text = models.TextField(_("What does your table do?"), max_length=2000)
    language = models.CharField(_("Language"), max_length=10, editable=False)
    sent_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["-sent_at"]
        verbose_name = verbose_name_plural = _("Rule feedback")

    def __str__(self) -> str:
        return self.text[:60]
