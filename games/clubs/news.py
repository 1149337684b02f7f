"""What a club's people are told."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.models import Club, ClubPlayer
from games.notices.news import SOON_OUT_OF_DATE, News, RoomNews


@dataclass(frozen=True)
class ClubNews(News):
    club: Club
    about = "place"
    """Which of the reader's earlier news of this club it replaces. By default, that of their place in it."""
    links_to_the_club = True

    def detail(self) -> str:
        return self.club.name

    def link(self) -> str:
        return self.club.get_absolute_url() if self.links_to_the_club else ""

    def topic(self) -> str:
        return f"club {self.club.pk} {self.about}"


class Founded(ClubNews):
    """Only notices that an earlier release stored are of this kind."""

    event = "club_founded"
    words = _("You are now in the club %(detail)s. Find it on the home page, where you can also leave it.")


class Asked(ClubNews):
    """Only notices that an earlier release stored are of this kind."""

    event = "club_asked"
    words = _("Somebody asks to join the club %(detail)s. Answer on its page.")
    about = "requests"


@dataclass(frozen=True)
class AsksToJoin(ClubNews):
    player: ClubPlayer
    event = "club_asks_to_join"
    words = _("%(other)s asks to join the club %(detail)s.")
    answers = (("admit", _("Admit")), ("decline", _("Not now")))

    def other(self) -> str:
        return self.player.user.full_label if self.player.user else ""

    def answer_at(self) -> str:
        return reverse("club_answer", args=[self.club.pk, self.player.pk])

    def topic(self) -> str:
        return f"club {self.club.pk} request {self.player.pk}"


class NamesakeAsksToJoin(AsksToJoin):
    event = "club_namesake_asks"
    words = _(
        "%(other)s asks to join the club %(detail)s, which already has a member of that name. "
        "If they are one person, send them a personal link, or admit them and merge the two."
    )


@dataclass(frozen=True)
class Merged(ClubNews):
    name: str

    def other(self) -> str:
        return self.name


class MergedInto(Merged):
    event = "club_merged_into"
    words = _("A keeper of %(detail)s says that you and %(other)s are one person. Their results there are now yours.")
    about = "merging"


class MergedAway(Merged):
    event = "club_merged_away"
    words = _(
        "A keeper of %(detail)s says that you were in the club twice, and has merged this place into that of "
        "%(other)s. Play there as %(other)s from now on."
    )
    links_to_the_club = False


class Admitted(ClubNews):
    event = "club_admitted"
    words = _("You have been admitted to the club %(detail)s.")


class Declined(ClubNews):
    event = "club_declined"
    words = _("You were not admitted to the club %(detail)s.")
    links_to_the_club = False


class Removed(ClubNews):
    event = "club_removed"
    words = _("A keeper has removed you from the club %(detail)s.")
    links_to_the_club = False


class MadeKeeper(ClubNews):
    event = "club_keeper"
    words = _("You are now a keeper of the club %(detail)s.")


class NoLongerKeeper(ClubNews):
    event = "club_not_keeper"
    words = _("You are no longer a keeper of the club %(detail)s.")


class NamesReset(ClubNews):
    event = "club_renamed"
    words = _("A moderator reset the names in your club, which is now %(detail)s.")
    about = "name"


class Closed(ClubNews):
    event = "club_closed"
    words = _("A moderator closed the club %(detail)s. Your matches are still in your history.")
    links_to_the_club = False


class StillRemoved(ClubNews):
    event = "club_still_removed"
    words = _("This account was removed from the club %(detail)s, so the guest's place there was given up.")
    links_to_the_club = False


class Invited(ClubNews):
    event = "club_invited"
    words = _("Your table has become the club %(detail)s. You are invited to join it.")


class Renamed(ClubNews):
    event = "club_new_name"
    words = _("A keeper has renamed one of your clubs. It is now %(detail)s.")
    about = "name"


class MatchStruck(ClubNews):
    event = "club_struck"
    words = _("A keeper has struck a match from the ledger of %(detail)s, so it no longer counts.")
    about = "strikes"

    def link(self) -> str:
        return reverse("ledger", args=[self.club.pk]) + "?struck#matches"


class MatchPutBack(ClubNews):
    event = "club_put_back"
    words = _("A keeper has put a struck match back in the ledger of %(detail)s, so it counts again.")
    about = "strikes"

    def link(self) -> str:
        return reverse("ledger", args=[self.club.pk])


class YourTurnToPlay(RoomNews):
    event = "club_your_turn"
    words = _("Your wait is over: you have a seat in room %(detail)s.")


class SittingOut(RoomNews):
    event = "club_sitting_out"
    words = _("You sit out the next match in room %(detail)s, and are in line for the one after.")


class SecondTable(ClubNews):
    event = "club_second_table"
    words = _("A second table has opened at %(detail)s. You can play there without waiting.")
    about = "tables"
    true_for = SOON_OUT_OF_DATE
