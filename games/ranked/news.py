"""What somebody is told about the ranked queue."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.notices.news import SOON_OUT_OF_DATE, News, RoomNews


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


class PartnerWentAlone(QueueNews):
    event = "partner_went_alone"
    words = _("Your partner, %(detail)s, has queued without you. Send somebody else the link, or queue alone.")


class TableLapsed(QueueNews):
    event = "table_lapsed"
    words = _("The last table fell through, because somebody did not confirm in time. You have kept your place.")


class TableLeft(QueueNews):
    event = "table_left"
    words = _("The last table fell through, because somebody left the queue. You have kept your place.")


class MissedTable(QueueNews):
    event = "missed_table"
    words = _("A ranked table was ready, but you did not confirm in time, so you lost your place in the queue.")


class PlaceLost(QueueNews):
    event = "place_lost"
    words = _("You were away from the site for too long, so you lost your place in the ranked queue.")


class PartnerPlaysOn(RoomNews):
    event = "partner_plays_on"
    words = _("Your partner does not want to resign, so the match goes on.")

    def topic(self) -> str:
        return f"resigning {self.room.pk}"


@dataclass(frozen=True)
class FacingAPair(RoomNews):
    names: tuple[str, ...]
    event = "facing_a_pair"
    words = _("Your opponents, %(detail)s, queued together.")

    def detail(self) -> str:
        return " & ".join(self.names)

    def topic(self) -> str:
        return "facing a pair"


@dataclass(frozen=True)
class FriendsOpposed(RoomNews):
    pairs: tuple[tuple[str, str], ...]
    event = "friends_opposed"
    words = _("Friends are on opposite sides at this table: %(detail)s.")

    def detail(self) -> str:
        return ", ".join(map(" & ".join, self.pairs))

    def topic(self) -> str:
        return "friends opposed"
