"""What a player is told about their daily deals."""

from dataclasses import dataclass
from datetime import date

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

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
