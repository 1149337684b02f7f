"""Notifications: who has asked for them, and those that wait to be sent."""

from datetime import time

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class PushKind(models.TextChoices):
    """What somebody can turn off."""

    INVITATION = "invitation", _("A friend invites me to play")
    NIGHT = "night", _("Club night is soon, or has changed")
    TABLE = "table", _("My club's table needs a player")
    EVENT = "event", _("My tournament is soon, or my table is ready")


class PushKey(models.Model):
    """The site's one lasting key. It is in the database, so that every process and every backup has it."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "push key"


class PushChoices(models.Model):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    kinds_off = models.JSONField(default=list)
    quiet_from = models.TimeField(null=True, default=time(23))
    quiet_until = models.TimeField(null=True, default=time(7))
    """In the zone of each subscription. Both are null for no quiet hours."""

    def __str__(self) -> str:
        return f"choices of {self.user_id}"


class Subscription(models.Model):
    """One browser's address at its push service. It ends with that browser's session."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="subscriptions")
    session = models.OneToOneField("sessions.Session", models.CASCADE, related_name="+")
    link_use = models.ForeignKey("accounts.LinkUse", models.CASCADE, null=True, related_name="+")
    """If the browser came in by a personal link, it also ends when that link is replaced."""
    endpoint = models.CharField(max_length=1000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=40)
    language = models.CharField(max_length=10)
    zone = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"subscription of {self.user_id}"


class Push(models.Model):
    """A notice that is still to be sent to one browser. Withdrawing the notice takes this with it."""

    subscription = models.ForeignKey(Subscription, models.CASCADE, related_name="pushes")
    notice = models.ForeignKey("Notice", models.CASCADE, related_name="+")
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    tries = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"push of {self.notice_id}"
