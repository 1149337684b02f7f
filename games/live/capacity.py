"""Whether the site has room for another table."""

from django.conf import settings
from django.utils.translation import gettext as _

from courtpiece_site.core.refusals import Refused
from games.models import Connection

from .threads import for_play


class Full(Refused):
    status = 503


def open_tables() -> int:
    return Connection.objects.values("member__room").distinct().count()


def require_capacity() -> None:
    """Turn a new room away, so that the matches already running stay quick."""
    if for_play.is_behind or open_tables() >= settings.MAX_TABLES:
        raise Full(_("Every table is taken just now. Try again in a few minutes."))
