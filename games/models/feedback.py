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


class PhraseReport(models.Model):
    """A reader's note that some words read badly in their language. It names no user."""

    phrase = models.CharField(_("Which words are wrong?"), max_length=300)
    better = models.TextField(_("What would you say instead?"), max_length=1000, blank=True)
    page = models.CharField(_("Page"), max_length=200, blank=True, editable=False)
    language = models.CharField(_("Language"), max_length=10, editable=False)
    sent_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["-sent_at"]
        verbose_name = verbose_name_plural = _("Wrong phrases")

    def __str__(self) -> str:
        return self.phrase[:60]
