"""How any layer says no to a person."""

from django.utils.translation import gettext as _


class Refused(Exception):
    """A request that changes nothing. Its message, already translated, says why and what to do.

    Raised in a view it becomes a page with `status`; in a socket command, a notice to the sender.
    """

    status = 409


class Forbidden(Refused):
    status = 403


class TooFast(Refused):
    status = 429


class Busy(Refused):
    """Somebody else holds a lock that is needed. The same request may work in a moment."""

    status = 503

    def __init__(self) -> None:
        super().__init__(_("The site is busy just now, so nothing was changed. Try again in a few seconds."))
