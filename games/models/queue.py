"""Who is waiting for a ranked match."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from .match import Queue


class Proposal(models.Model):
    """A table that has been found, and waits for everyone to confirm."""

    queue = models.CharField(max_length=20, choices=Queue)
    rated = models.BooleanField()
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"proposal {self.pk}"


class Ticket(models.Model):
    """A place in a queue. One a user, so nobody is in two."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="ticket")
    queue = models.CharField(max_length=20, choices=Queue)
    party = models.CharField(max_length=24, blank=True, db_index=True)
    """The secret in a partner's link, shared by the two tickets; empty for somebody alone."""
    accepts_computers = models.BooleanField(default=False)
    avoids_pairs = models.BooleanField(default=False, db_default=False)
    """They are alone, and want to meet only others who are alone."""
    joined_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)
    """When their page last asked for news. A closed tab stops asking."""

    proposal = models.ForeignKey(Proposal, models.SET_NULL, null=True, related_name="tickets")
    seat = models.PositiveSmallIntegerField(null=True)
    confirmed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"ticket of {self.user_id}"
