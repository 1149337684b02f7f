"""What the site knows about itself."""

from django.db import models
from django.utils import timezone


class SiteDetails(models.Model):
    """What an admin has said about this site. There is at most one row."""

    name = models.CharField(max_length=40, blank=True)
    contact = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return self.name


class JobResult(models.Model):
    """How something that can fail unseen, such as a backup or a mail, last went."""

    name = models.CharField(max_length=20, primary_key=True)
    at = models.DateTimeField(default=timezone.now)
    error = models.CharField(max_length=300, blank=True)
    """Empty if it worked."""

    class Meta:
        db_table = "games_outcome"

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def note(name: str, error: object = "") -> None:
        JobResult.objects.update_or_create(name=name, defaults={"at": timezone.now(), "error": str(error)[:300]})


class Outcome(JobResult):
    """The earlier name of `JobResult`, kept for programs and dumps that use it."""

    class Meta:
        proxy = True


class Lateness(models.Model):
    """How late one worker made the computer's moves, over about a minute."""

    at = models.DateTimeField(default=timezone.now, db_index=True)
    turns = models.PositiveIntegerField()
    total_seconds = models.FloatField()
    worst_seconds = models.FloatField()

    def __str__(self) -> str:
        return f"{self.turns} turns"
