"""The ways in which a live room says no."""

from django.utils.translation import gettext as _

from courtpiece_site.core.refusals import Refused


class Stale(Refused):
    """Meant for a position that has passed. The sender needs no notice, only the current table."""


class BadMessage(Refused):
    def __init__(self) -> None:
        super().__init__(_("The table did not understand that. Reload the page if it happens again."))


class RoomGone(Refused):
    status = 404

    def __init__(self, message: str = "") -> None:
        super().__init__(message or _("That room has been closed."))


class RoomUnreadable(RoomGone):
    """What is stored for the room makes no sense to this version of the site."""

    status = 503

    def __init__(self) -> None:
        super().__init__(_("This table is damaged and has been set aside for the admin. You can start another."))
