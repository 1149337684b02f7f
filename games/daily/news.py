"""What a player is told about their daily deals."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.models import Notice
from games.models.daily import end_of
from games.notices.news import News


@dataclass(frozen=True)
class DayNews(News):
    day: date

    def detail(self) -> str:
        return str(self.day)

    def link(self) -> str:
        return reverse("daily_day", args=[self.day])

    def topic(self) -> str:
        return f"daily {self.day}"


class Struck(DayNews):
    event = "struck"
    words = _("A moderator struck your daily deals of %(detail)s from the tables.")


class Reinstated(DayNews):
    event = "reinstated"
    words = _("A moderator put your daily deals of %(detail)s back in the tables.")


class DealLeftOut(DayNews):
    event = "deal_left_out"
    words = _(
        "One of today's deals was played both as a guest and on this account, so neither try counts. "
        "Your day is the average of the other deals."
    )

    def topic(self) -> str:
        return f"daily {self.day} left out"


class DayClosing(DayNews):
    event = "day_closing"
    words = _("Today's deals close soon, at %(clock)s. A deal that is not finished by then does not count.")

    def link(self) -> str:
        return ""

    def topic(self) -> str:
        return f"daily {self.day} closing"

    def as_notice(self) -> Notice:
        notice = super().as_notice()
        notice.until = notice.expires_at = end_of(self.day)
        return notice


class MasterLoading(News):
    event = "master_loading"
    words = _("Master is getting ready, which can take a minute or two. Your deal will go on by itself.")
    true_for = timedelta(minutes=30)

    def topic(self) -> str:
        return "master loading"
