"""Club nights, and who is coming to them."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.utils.translation import gettext_lazy as _

from .club import Club, ClubPlayer


class NightPlan(models.Model):
    """When a club meets, on the clocks of its own zone."""

    club = models.OneToOneField(Club, models.CASCADE, related_name="plan")
    zone = models.CharField(max_length=64)
    first_day = models.DateField()
    time = models.TimeField()
    weekly = models.BooleanField()
    changes = models.PositiveIntegerField(default=0)
    """Raised whenever it or one of its nights changes, so that a calendar knows which copy is newer."""

    def __str__(self) -> str:
        return f"plan of {self.club_id}"

    def start_on(self, day: date) -> datetime:
        return datetime.combine(day, self.time, ZoneInfo(self.zone)).astimezone(UTC)

    def days_from(self, earliest: date, count: int) -> list[date]:
        if not self.weekly:
            return [self.first_day]
        weeks_gone = max(0, -((self.first_day - earliest).days // 7))
        return [self.first_day + timedelta(weeks=weeks_gone + ahead) for ahead in range(count)]


class Night(models.Model):
    """One evening of a plan. The next few have rows, so that each can be answered, moved or called off."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="nights")
    planned_at = models.DateTimeField()
    starts_at = models.DateTimeField(db_index=True)
    """It differs from `planned_at` if this night has been moved."""
    called_off = models.BooleanField(default=False)
    reminded = models.BooleanField(default=False)

    class Meta:
        ordering = ["starts_at"]
        constraints = [models.UniqueConstraint(fields=["club", "planned_at"], name="a_night_made_once")]

    def __str__(self) -> str:
        return f"night of {self.club_id}"


class NightAnswer(models.Model):
    class Answer(models.TextChoices):
        IN = "in", _("I'm in")
        MAYBE = "maybe", _("Maybe")
        OUT = "out", _("Not this time")

    night = models.ForeignKey(Night, models.CASCADE, related_name="answers")
    player = models.ForeignKey(ClubPlayer, models.CASCADE, related_name="night_answers")
    answer = models.CharField(max_length=10, choices=Answer)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["night", "player"], name="one_answer_a_night")]

    def __str__(self) -> str:
        return self.answer
