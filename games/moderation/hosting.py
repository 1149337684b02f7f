"""What only an admin does, as the one who runs the site."""

from datetime import time

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.adapter import new_reset_path
from accounts.models import User
from courtpiece_site.core.refusals import Forbidden
from games.models import SiteDetails
from games.notices.sending import notify

from . import log, news
from .rights import require_power_over


@transaction.atomic
def set_details(actor: User, nobody: None, reason: str, name: str, contact: str) -> None:
    SiteDetails.objects.update_or_create(pk=1, defaults={"name": name, "contact": contact})
    log.record(actor, "site-details", "*", reason, f"{name} · {contact}".strip(" ·"))


@transaction.atomic
def set_ranked_hour(actor: User, nobody: None, reason: str, ranked_hour: time | None) -> None:
    SiteDetails.objects.update_or_create(pk=1, defaults={"ranked_hour": ranked_hour})
    log.record(actor, "ranked-hour", "*", reason, f"{ranked_hour:%H:%M}" if ranked_hour else "")


@transaction.atomic
def make_reset_link(actor: User, user: User, reason: str) -> str:
    """The link itself is never logged."""
    require_power_over(actor, user)
    if user.is_guest:
        raise Forbidden(_("A guest has no password."))
    log.record(actor, "reset-link", user, reason)
    notify(user, news.ResetLinkMade())
    return new_reset_path(user)
