"""What somebody is told about their place in a room."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from games.notices.news import RoomNews


class SeatDeclined(RoomNews):
    event = "declined"
    words = _("The host of room %(detail)s has no seat for you just now. You can ask again later.")


class Unseated(RoomNews):
    event = "unseated"
    words = _("The host of room %(detail)s has freed your seat. You can watch, and ask for a seat from the menu.")


class Moved(RoomNews):
    event = "moved"
    words = _("The host of room %(detail)s has moved you to another seat.")


class PartnerMoved(RoomNews):
    event = "partner_moved"
    words = _("Your partner in room %(detail)s has moved to another seat.")


class WatchersStopped(RoomNews):
    event = "watchers_stopped"
    words = _("The host of room %(detail)s has stopped watchers.")


class DroppedIn(RoomNews):
    event = "dropped_in"
    words = _("A visitor has taken a seat at your open table, room %(detail)s.")

    def topic(self) -> str:
        return f"{super().topic()} visitors"


class MadeHost(RoomNews):
    event = "made_host"
    words = _("You are now the host of room %(detail)s.")


class HostPassed(RoomNews):
    event = "host_passed"
    words = _("You were away, so somebody else is now the host of room %(detail)s.")


class GuestSeatLost(RoomNews):
    event = "guest_seat_lost"
    words = _("This account already had a place in room %(detail)s, so the guest's seat was given up.")


class RulesChanged(RoomNews):
    event = "rules_changed"
    words = _("The rules or settings of room %(detail)s have been changed for the next match.")

    def topic(self) -> str:
        return f"{super().topic()} rules"


class DoorNews(RoomNews):
    def topic(self) -> str:
        return f"{super().topic()} door"


class OpenedToAnyone(DoorNews):
    event = "opened_to_anyone"
    words = _("Room %(detail)s is now open to anyone. Those who come cannot read your earlier talk.")


class FriendsOnly(DoorNews):
    event = "friends_only"
    words = _("Room %(detail)s is for friends only again.")


class SeatGivenAway(RoomNews):
    event = "seat_given_away"
    words = _("You were away from the open table %(detail)s, so your seat was freed for somebody else.")


class SpeedChanged(RoomNews):
    event = "speed_changed"
    words = _("The speed of play in room %(detail)s has been changed.")

    def topic(self) -> str:
        return f"{super().topic()} speed"


class LevelChanged(RoomNews):
    event = "level_changed"
    words = _("The computer's level in room %(detail)s has been changed.")

    def topic(self) -> str:
        return f"{super().topic()} level"


class SeatNotPassed(RoomNews):
    event = "seat_not_passed"
    words = _("The seat in room %(detail)s is not changing hands after all.")


@dataclass(frozen=True)
class NewsOfAPlayer(RoomNews):
    name: str

    def detail(self) -> str:
        return self.name


class SeatPassed(NewsOfAPlayer):
    event = "seat_passed"
    words = _("%(detail)s has been given a seat, and plays from the next deal.")

    def topic(self) -> str:
        return f"{super().topic()} seats"


class SeatReceived(NewsOfAPlayer):
    event = "seat_received"
    words = _("%(detail)s has given you their seat. You play from the next deal.")
