"""What the site knows about itself."""

from datetime import UTC, datetime, timedelta

from django.db import models
from django.utils import timezone

HOUR = timedelta(hours=1)


class SiteDetails(models.Model):
    """What an admin has said about this site. There is at most one row."""

    name = models.CharField(max_length=40, blank=True)
    contact = models.CharField(max_length=200, blank=True)
    ranked_hour = models.TimeField(null=True)
    """When the daily ranked hour begins, in the site's time zone."""

    def __str__(self) -> str:
        return self.name

    def next_ranked_hour(self) -> dict[str, object] | None:
        """The one that is on, or else the next: when it "begins" and "ends", and whether it "is_on"."""
        if self.ranked_hour is None:
            return None
        now, today = timezone.now(), timezone.localdate()
        days = (today + timedelta(days=ahead) for ahead in (-1, 0, 1))
        starts = (timezone.make_aware(datetime.combine(day, self.ranked_hour)).astimezone(UTC) for day in days)
        begins = next(start for start in starts if now < start + HOUR)
        return {"begins": begins, "ends": begins + HOUR, "is_on": begins <= now}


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
