"""Friends, their invitations, and who has the site open."""

from collections.abc import Iterable

from django.conf import settings
from django.db import models
from django.db.models.functions import Greatest, Least
from django.utils import timezone


class Friendship(models.Model):
    """Two people have at most one, whoever asked. It is changed under the locks of both."""

    class State(models.TextChoices):
        ASKED = "asked"
        DECLINED = "declined"
        """To the asker it looks as if there has been no answer, and so does a block."""
        FRIENDS = "friends"

    asker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    asked = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.ASKED)
    withdrawn = models.BooleanField(default=False)
    """The asker has taken the request back. The row stays for a while, so that asking again tells nobody."""
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(Least("asker", "asked"), Greatest("asker", "asked"), name="one_friendship_a_pair")
        ]

    def __str__(self) -> str:
        return f"{self.asker_id} and {self.asked_id}"

    @staticmethod
    def of(user_id: int) -> "models.QuerySet[Friendship]":
        return Friendship.objects.filter(models.Q(asker=user_id) | models.Q(asked=user_id))

    @staticmethod
    def among(user_ids: Iterable[int]) -> "models.QuerySet[Friendship]":
        ids = list(user_ids)
        return Friendship.objects.filter(asker__in=ids, asked__in=ids)

    def other_than(self, user_id: int) -> int:
        return int(self.asked_id if self.asker_id == user_id else self.asker_id)


class Invitation(models.Model):
    """From one friend to another: to a room, or to be partners in the ranked queue."""

    class State(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        LAPSED = "lapsed"

    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitations_sent")
    to = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitations")
    room = models.ForeignKey("Room", models.CASCADE, null=True, related_name="+")
    party = models.CharField(max_length=24, blank=True)
    """That of the sender's ticket, if it is for ranked play."""
    state = models.CharField(max_length=10, choices=State, default=State.OPEN, db_index=True)
    changed_at = models.DateTimeField(default=timezone.now)
    """When it was sent, and then when it was settled."""

    def __str__(self) -> str:
        return f"from {self.sender_id} to {self.to_id}"


class Presence(models.Model):
    """Somebody who has a page open, away from any table. The process that has their socket keeps renewing it."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"presence of {self.user_id}"
