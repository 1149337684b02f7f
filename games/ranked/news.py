"""What somebody is told about the ranked queue."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.notices.news import SOON_OUT_OF_DATE, News


@dataclass(frozen=True)
class QueueNews(News):
    partner: str = ""
    """Their username."""
    true_for = SOON_OUT_OF_DATE

    def detail(self) -> str:
        return self.partner

    def link(self) -> str:
        return reverse("ranked")

    def topic(self) -> str:
        return "queue"


class PartnerLeft(QueueNews):
    event = "partner_left"
    words = _("Your partner, %(detail)s, has left the queue. Send them the link again, or queue alone.")


class PartnerWaits(QueueNews):
    event = "partner_waits"
    words = _("Your partner, %(detail)s, is waiting to queue with you again.")
