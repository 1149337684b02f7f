"""What a club's members are told of its nights, and of a table that needs them."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.models import ClubPlayer, Night, NightAnswer
from games.models.push import PushKind

from .news import ClubNews


class NightNews(ClubNews):
    def __init__(self, night: Night) -> None:
        super().__init__(night.club)
        self.night = night

    def time(self) -> datetime:
        return self.night.starts_at

    def true_until(self) -> datetime:
        return self.night.starts_at + timedelta(hours=1)

    def answer_at(self) -> str:
        return reverse("night_answer", args=[self.club.pk, self.night.pk])

    def topic(self) -> str:
        return f"club {self.club.pk} night {self.night.pk}"


class NightSet(NightNews):
    event = "night_set"
    words = _("Club night at %(detail)s: %(day)s. Are you coming?")
    push_kind = PushKind.NIGHT
    answers = tuple(NightAnswer.Answer.choices)


class NightMoved(NightSet):
    event = "night_moved"
    words = _("Club night at %(detail)s has moved to %(day)s. Are you coming?")
    always_shown = True


class NightCalledOff(NightNews):
    event = "night_off"
    words = _("Club night at %(detail)s on %(day)s is called off.")
    push_kind = PushKind.NIGHT


class CallToSit(ClubNews):
    """Its button is that of the club's own page."""

    answers = (("sit", _("Take my seat")),)

    def answer_at(self) -> str:
        return reverse("club_sit", args=[self.club.pk])


class NightSoon(CallToSit, NightNews):
    event = "night_soon"
    words = _("Club night at %(detail)s begins at %(clock)s.")
    push_kind = PushKind.NIGHT


class TableNeedsOne(CallToSit):
    event = "club_needs_one"
    words = _("Three are at the table of %(detail)s, and need one more.")
    about = "needs one"
    true_for = timedelta(minutes=30)
    push_kind = PushKind.TABLE


@dataclass(frozen=True)
class CanPlayNow(CallToSit):
    player: ClubPlayer
    event = "club_can_play"
    words = _("%(other)s can play now at %(detail)s.")
    push_kind = PushKind.TABLE

    def other(self) -> str:
        return self.player.name

    def true_until(self) -> datetime:
        return self.player.can_play_until or super().true_until()

    def topic(self) -> str:
        return f"club {self.club.pk} can play"

    def link(self) -> str:
        return f"{super().link()}?from={self.player.pk}"
