"""What becomes of a browser's guest when somebody signs in there, who may or may not be that guest.

A guest who is not handed over at once is set aside in the account's session, and comes back when it signs out.
"""

from django.contrib import messages
from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from courtpiece_site.core.addresses import own_address
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Busy, Forbidden

from .guest_transfer import absorb, must_be_asked_about
from .guests import for_accounts
from .models import User
from .sessions import close_sockets

_SET_ASIDE = "guest_set_aside"


def try_to_hand_over(guest: User, user: User) -> bool:
    """Returns False if the guest is still there, and has to be set aside."""
    if must_be_asked_about(guest):
        return False
    try:
        absorb(guest.pk, user)
    except Busy:
        return False
    return True


def set_aside(request: HttpRequest, guest: User, their_session: str | None) -> None:
    """Once the account is signed in. A table that is still open as the guest must not go on showing their hand."""
    request.session[_SET_ASIDE] = guest.pk
    close_sockets(guest.pk, only=their_session)


def guest_set_aside(request: HttpRequest) -> User | None:
    guest_id = request.session.get(_SET_ASIDE)
    return User.objects.filter(pk=guest_id, is_guest=True, is_active=True).first() if guest_id else None


def sign_out(request: HttpRequest) -> None:
    guest = guest_set_aside(request)
    logout(request)
    if guest:
        login(request, guest)
        messages.info(request, _("This browser plays as %(name)s again.") % {"name": guest.name})


@never_cache
@get_or_post
@for_accounts
def is_this_you(request: HttpRequest, account: User) -> HttpResponse:
    onwards, guest = own_address(request.GET.get("next", ""), "/"), guest_set_aside(request)
    if guest is None:
        return redirect(onwards)
    if request.method != "POST":
        return render(request, "accounts/is_this_you.html", {"guest": guest, "onwards": onwards})
    if guest.is_banned:
        raise Forbidden(_("That guest is banned, so their seat cannot be moved here."))
    if absorb(guest.pk, account):
        messages.success(
            request, _("The clubs and matches of %(name)s are now in your account.") % {"name": guest.name}
        )
    return redirect(onwards)
