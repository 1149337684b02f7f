from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

MESSAGES_KEPT = timedelta(days=14)
MAX_MESSAGE = 140


class Message(models.Model):
    """A line of table talk, kept for a time so that moderators can read it."""

    room = models.ForeignKey("Room", models.SET_NULL, null=True, related_name="messages")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    text = models.CharField(max_length=MAX_MESSAGE)
    phrase = models.CharField(max_length=20, blank=True)
    """The key of a ready-made phrase, which each reader gets in their own language."""
    from_watcher = models.BooleanField(default=False)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.text
