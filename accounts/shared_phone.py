"""What becomes of a browser's guest when somebody else signs in there, or opens their personal link.

A guest who is not handed over at once is set aside in the new session, and comes back when that signs out.
"""

from itertools import product

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from courtpiece_site.core.addresses import own_address
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Busy, Forbidden, Refused

from .guest_transfer import absorb, must_be_asked_about
from .guests import for_accounts, known_user
from .models import User
from .sessions import LINK_USE, close_sockets, link_was_replaced
from .user_data import features

_SET_ASIDE = "guests_set_aside"
_LANGUAGES = "languages_set_aside"
MOST_SET_ASIDE = 12

SetAside = dict[int, int | None]
"""By guest id, the latest last: the `LinkUse` by which they came into this browser, if they came by a link."""


def try_to_hand_over(guest: User, user: User) -> bool:
    """Returns False if the guest is still there, and has to be set aside."""
    if must_be_asked_about(guest):
        return False
    try:
        absorb(guest.pk, user)
    except Busy:
        return False
    return True


def already_set_aside(request: HttpRequest) -> SetAside:
    """Those who can still come back. Read it before signing anybody in, since that empties the session."""
    stored: SetAside = dict(request.session.get(_SET_ASIDE, []))
    guests = set(User.objects.filter(pk__in=stored, is_guest=True, is_active=True).values_list("pk", flat=True))
    return {guest_id: use for guest_id, use in stored.items() if guest_id in guests and not link_was_replaced(use)}


def set_aside(request: HttpRequest, guest: User) -> SetAside:
    """Everybody to keep, with this guest. A table that is still open as the guest must not go on showing their hand."""
    close_sockets(guest.pk, only=request.session.session_key)
    return already_set_aside(request) | {guest.pk: request.session.get(LINK_USE)}


def keep(request: HttpRequest, guests: SetAside) -> None:
    """Once the next person is signed in."""
    if others := [entry for entry in guests.items() if entry[0] != request.user.pk]:
        request.session[_SET_ASIDE] = others


def guests_set_aside(request: HttpRequest) -> list[User]:
    """The latest first."""
    ids = list(reversed(already_set_aside(request)))
    return sorted(User.objects.filter(pk__in=ids), key=lambda guest: ids.index(guest.pk))


def guest_set_aside(request: HttpRequest) -> User | None:
    return next(iter(guests_set_aside(request)), None)


def check_switch(request: HttpRequest, guest: User) -> None:
    """Raises `Refused` if this browser may not become the guest just now."""
    here = [each for each in (known_user(request), *guests_set_aside(request)) if each and each != guest]
    if len(here) > MOST_SET_ASIDE:
        raise Refused(_("This browser is shared by as many people as it can hold. Use another one."))
    for present, feature in product(here, features()):
        feature.check_shared_browser(present, guest)


def switch_to(request: HttpRequest, guest: User, link_use: int | None) -> None:
    """An account that was signed in here is signed out, and a guest is set aside."""
    present = known_user(request)
    kept = set_aside(request, present) if present and present.is_guest else already_set_aside(request)
    languages = request.session.get(_LANGUAGES, {}) | ({str(present.pk): request.LANGUAGE_CODE} if present else {})
    logout(request)
    _come_in(request, guest, link_use, kept)
    request.session[_LANGUAGES] = {user_id: code for user_id, code in languages.items() if int(user_id) in kept}


def in_language(response: HttpResponse, language: str) -> HttpResponse:
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, language, settings.LANGUAGE_COOKIE_AGE, samesite="Lax")
    return response


def sign_out(request: HttpRequest) -> None:
    guest, kept = guest_set_aside(request), already_set_aside(request)
    logout(request)
    if guest:
        _come_in(request, guest, kept[guest.pk], kept)
        messages.info(request, _("This browser plays as %(name)s again.") % {"name": guest.name})


def _come_in(request: HttpRequest, guest: User, link_use: int | None, kept: SetAside) -> None:
    login(request, guest)
    keep(request, kept)
    if link_use:
        request.session[LINK_USE] = link_use


@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    """Back to a guest who has played in this browser."""
    guest = next((each for each in guests_set_aside(request) if str(each.pk) == request.POST.get("guest")), None)
    if guest is None:
        raise Refused(_("That is no longer there."))
    check_switch(request, guest)
    language = request.session.get(_LANGUAGES, {}).get(str(guest.pk), request.LANGUAGE_CODE)
    switch_to(request, guest, already_set_aside(request)[guest.pk])
    translation.activate(language)
    messages.info(request, _("This browser plays as %(name)s again.") % {"name": guest.name})
    return in_language(redirect("home"), language)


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
