"""Daily deals: the same cards for everyone, and how each did with them."""

from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.rules import Shuffler
from games.rules.shuffle import SECRET_BYTES, commitment

from .match import new_secret

DEALS_A_DAY = 6


def end_of(day: date) -> datetime:
    """Midnight in the site's time zone."""
    return timezone.make_aware(datetime.combine(day + timedelta(days=1), time()))


class DailyDay(models.Model):
    """Its row is the lock for its deals and their fields. It is taken after a room's."""

    date = models.DateField(_("When"), primary_key=True)
    secret = models.CharField(max_length=2 * SECRET_BYTES, default=new_secret, editable=False)
    """Must appear in no page, message, log or task until the day has closed."""
    level = models.CharField(max_length=10, blank=True)
    """Of the other three seats; empty until a worker has begun on the deals."""
    tried = models.PositiveSmallIntegerField(default=0)
    """How many shuffles have been tried, and so the number of the next."""
    made = models.PositiveSmallIntegerField(default=0)
    leased_until = models.DateTimeField(null=True)
    offered = models.BooleanField(default=False)
    """The site was up on this day. One on which it was not breaks no streak."""
    version = models.PositiveIntegerField(default=0)
    """Raised by whatever changes the day's table."""

    def __str__(self) -> str:
        return self.date.isoformat()

    def get_absolute_url(self) -> str:
        return reverse("daily_day", args=[self.date])

    @property
    def closes_at(self) -> datetime:
        return end_of(self.date)

    @property
    def closed(self) -> bool:
        return timezone.now() >= self.closes_at

    @property
    def commitment(self) -> str:
        return commitment(bytes.fromhex(self.secret))

    def shuffler(self, shuffle: int) -> Shuffler:
        """The shuffle's number is the first salt, so a deal's record is checked like any other."""
        return Shuffler(bytes.fromhex(self.secret), (str(shuffle), "", "", ""))


class DailyDeal(models.Model):
    day = models.ForeignKey(DailyDay, models.CASCADE, related_name="deals")
    number = models.PositiveSmallIntegerField()
    shuffle = models.PositiveSmallIntegerField()
    caller = models.PositiveSmallIntegerField()
    computers = models.JSONField()
    """By level, the "actions" and the "result" of the computer in the player's seat."""
    field = models.JSONField()
    """How many have each result: the computers, and the entries that count."""

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["day", "number"], name="one_of_each_daily_deal")]

    def __str__(self) -> str:
        return f"{self.day_id} #{self.number}"

    def get_absolute_url(self) -> str:
        return reverse("daily_deal", args=[self.day_id, self.number])


class DailyReply(models.Model):
    """What the computer did in one position. Whoever reaches it later gets the same, whatever code then runs."""

    deal = models.ForeignKey(DailyDeal, models.CASCADE, related_name="replies", db_index=False)
    after = models.CharField(max_length=170)
    """The actions so far."""
    action = models.CharField(max_length=10)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deal", "after"], name="one_reply_a_position")]

    def __str__(self) -> str:
        return f"reply {self.pk}"


class DailyEntry(models.Model):
    """One person's one attempt at a day."""

    day = models.ForeignKey(DailyDay, models.CASCADE, related_name="entries", verbose_name=_("When"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="daily_entries", verbose_name=_("Player")
    )
    room = models.OneToOneField("Room", models.SET_NULL, null=True, related_name="+")
    results = models.JSONField(default=list)
    """For each deal that is over, in order, as games.daily.scoring has it; null if it was not played out."""
    left_out = models.JSONField(default=list)
    """The numbers of the deals that count for nothing, since they were played both as a guest and on the account."""
    carried = models.JSONField(default=list)
    """A guest's results that follow the deal in play. Only a database from an earlier release has any."""
    finished = models.BooleanField(default=False)
    counts = models.BooleanField()
    """It is in the field and the tables: an account's, and not struck."""
    struck_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name, verbose_name_plural = _("Daily entry"), _("Daily entries")
        constraints = [models.UniqueConstraint(fields=["user", "day"], name="one_entry_a_day")]

    def __str__(self) -> str:
        return f"{self.user} · {self.day_id}"
