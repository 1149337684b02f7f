"""The site's name, and how to reach whoever runs it."""

from django.db import Error as DatabaseError
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from games.models import SiteDetails


def site_details() -> SiteDetails:
    try:
        return SiteDetails.objects.first() or SiteDetails()
    except DatabaseError:
        # An error page asks too.
        return SiteDetails()


def site_name() -> str:
    return site_details().name or _("Court Piece")


def for_pages(request: HttpRequest) -> dict[str, object]:
    """A context processor. It reads nothing unless the page uses it."""
    return {"this_site": SimpleLazyObject(site_details)}
