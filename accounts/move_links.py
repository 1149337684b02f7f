"""A guest's way into another browser, for when an in-app one is about to lose its cookie."""

from datetime import timedelta

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from courtpiece_site.core.addresses import own_address
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Forbidden, Refused
from courtpiece_site.core.sharing import Share

from .guest_transfer import absorb
from .guests import known_user, needs_a_name, user_or_new_guest
from .models import User
from .personal_links import end_keepers_power, link_of
from .user_data import features

LIFETIME = timedelta(minutes=10)
_SALT = "accounts.move_links"
_OFFERED_AT = "move_offered_at"
TOLD_FOR = timedelta(days=1)


class SpentLink(Refused):
    status = 410

    def __init__(self) -> None:
        super().__init__(_("That link has been used, or is too old. Make a new one from the table's menu."))


@require_POST
def offer(request: HttpRequest) -> HttpResponse:
    guest = known_user(request)
    if guest is None or not guest.is_guest:
        raise Forbidden(_("Only a guest needs this. With an account, just sign in on the other browser."))
    # Moving would end the guest whom their personal link opens, and that link does the same job.
    if link_of(guest):
        return redirect("own_link")
    next = own_address(request.POST.get("next", ""), "/")
    token = signing.dumps([guest.pk, next[:40]], salt=_SALT)
    request.session[_OFFERED_AT] = timezone.now().timestamp()
    share = Share.of(request, reverse("move_accept", args=[token]))
    return render(
        request, "accounts/move_offer.html", {"share": share, "next": next, "minutes": LIFETIME.seconds // 60}
    )


@never_cache
@get_or_post
def accept(request: HttpRequest, token: str) -> HttpResponse:
    """The link works once because using it ends the guest whom it names."""
    try:
        guest_id, next = signing.loads(token, salt=_SALT, max_age=LIFETIME)
        guest = User.objects.get(pk=guest_id, is_guest=True, is_active=True)
    except (signing.BadSignature, User.DoesNotExist):
        raise SpentLink from None
    if request.user == guest:
        return redirect(next)
    if present := known_user(request):
        if guest.is_banned:
            raise Forbidden(_("That guest is banned, so their seat cannot be moved here."))
        for feature in features():
            feature.check_merge(guest, present)
    if request.method != "POST":
        return render(request, "accounts/move_accept.html", {"guest": guest})
    user = user_or_new_guest(request, guest.display_name if needs_a_name(request) else "")
    if not absorb(guest.pk, user, same_person=present is None):
        raise SpentLink
    end_keepers_power(request)
    return redirect(next)


def for_pages(request: HttpRequest) -> dict[str, object]:
    """A context processor. The browser that made the link is nobody's once the link is used, and is told why."""

    def moved_away() -> bool:
        if not hasattr(request, "user") or known_user(request):
            return False
        return bool(timezone.now().timestamp() - request.session.get(_OFFERED_AT, 0) < TOLD_FOR.total_seconds())

    return {"moved_away": moved_away}
