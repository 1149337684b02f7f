"""What a tournament's entrants and organisers are told."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.models import Event, Room
from games.models.push import PushKind
from games.notices.news import News


@dataclass(frozen=True)
class EventNews(News):
    """Each takes the place of the last about the same tournament."""

    about: Event
    true_for = timedelta(hours=6)

    def detail(self) -> str:
        return self.about.name

    def link(self) -> str:
        return self.about.get_absolute_url()

    def topic(self) -> str:
        return f"event {self.about.pk}"


class AsksIfHere(EventNews):
    def answer_at(self) -> str:
        return reverse("event_enter", args=[self.about.pk])


class SetAtClub(EventNews):
    event = "event_set"
    words = _("Your club has a new tournament: %(detail)s.")
    true_for = timedelta(days=7)


class CheckIn(AsksIfHere):
    event = "event_check_in"
    words = _("%(detail)s begins at %(clock)s. Check in to play.")
    answers = (("here", _("Check in")),)
    push_kind = PushKind.EVENT
    true_for = timedelta(hours=1)

    def time(self) -> datetime | None:
        return self.about.starts_at


class Moved(EventNews):
    event = "event_moved"
    words = _("%(detail)s has moved to %(day)s.")
    push_kind = PushKind.EVENT
    true_for = timedelta(days=7)

    def time(self) -> datetime | None:
        return self.about.starts_at


class CalledOff(EventNews):
    event = "event_off"
    words = _("%(detail)s is called off.")
    push_kind = PushKind.EVENT
    true_for = timedelta(days=7)


class TooFew(CalledOff):
    event = "event_too_few"
    words = _("Too few checked in for %(detail)s, so it is called off.")


class Deleted(CalledOff):
    event = "event_deleted"

    def link(self) -> str:
        return ""


class PartnerChanged(EventNews):
    event = "event_partner"
    words = _("Your partner in %(detail)s has changed.")
    true_for = timedelta(days=7)


class NotDrawn(EventNews):
    event = "event_not_drawn"
    words = _("%(detail)s has begun, and you are not in its draw yet.")


@dataclass(frozen=True)
class TableReady(EventNews):
    room: Room
    event = "event_table"
    words = _("Your table in %(detail)s is ready.")
    push_kind = PushKind.EVENT
    takes_there = True

    def link(self) -> str:
        return self.room.get_absolute_url()


class SitsOut(EventNews):
    event = "event_bye"
    words = _("You have no table in this round of %(detail)s. Stay near for the next.")


class Rested(AsksIfHere):
    event = "event_rested"
    words = _("You were not at your table in %(detail)s, so you are resting until you say that you are back.")
    answers = (("here", _("I'm back")),)


class TakenOut(EventNews):
    event = "event_removed"
    words = _("The organiser has taken you out of %(detail)s.")


class BroughtBack(EventNews):
    event = "event_back"
    words = _("The organiser has put you in %(detail)s.")


class Over(EventNews):
    event = "event_over"
    words = _("%(detail)s is over. See who won.")
    true_for = timedelta(days=2)


class ResultNews(EventNews):
    true_for = timedelta(days=2)

    def topic(self) -> str:
        return f"event {self.about.pk} result"


class Corrected(ResultNews):
    event = "event_corrected"
    words = _("The organiser of %(detail)s has changed one of your results.")

    def link(self) -> str:
        return reverse("event_log", args=[self.about.pk])


class Disputed(EventNews):
    event = "event_disputed"
    words = _("A result in %(detail)s is disputed.")

    def topic(self) -> str:
        return f"event {self.about.pk} dispute"

    def link(self) -> str:
        return reverse("event_desk", args=[self.about.pk])


class NoLongerOrganiser(ResultNews):
    event = "event_not_organiser"
    words = _("You are no longer an organiser of %(detail)s.")


class GuestPlaceLost(ResultNews):
    event = "event_guest_lost"
    words = _("Your account cannot take the guest's place in %(detail)s, so the guest has been withdrawn.")


class NamesReset(ResultNews):
    event = "event_reset"
    words = _("A moderator reset the names in one of your tournaments.")
