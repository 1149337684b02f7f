"""A guest's personal link, which makes any browser them. It is a key, and is treated as one."""

import secrets
from collections.abc import Callable
from hashlib import sha256

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from courtpiece_site.core.limits import LINK_USES_BY_USER
from courtpiece_site.core.refusals import Refused

from . import shared_phone
from .guests import known_user
from .models import LinkUse, PersonalLink, User
from .sessions import LINK_USE, close_sockets, link_was_replaced

KEY_LENGTH = 32
_KNOWN_UP_TO = "link_uses_known_up_to"
"""In the session, so that one browser cannot put the warning away for another."""


class DeadLink(Refused):
    status = 410

    def __init__(self) -> None:
        super().__init__(
            _(
                "This personal link has been replaced or turned off. If you have made an account, sign in. "
                "Otherwise ask a keeper of your club for a new link."
            )
        )


def link_of(user: User) -> PersonalLink | None:
    """Theirs, if it is on."""
    return PersonalLink.objects.filter(user=user).exclude(digest=None).first()


def find(key: str) -> PersonalLink:
    links = PersonalLink.objects.filter(user__is_guest=True, user__is_active=True).select_related("user")
    if (link := links.filter(digest=_digest(key.lower()[:KEY_LENGTH])).first()) is None:
        raise DeadLink
    return link


def new_ticket(link: PersonalLink | None) -> str:
    """For the form that makes a link. The link follows from it, so a form that is sent twice shows one link twice."""
    return f"{link.number if link else 0}-{secrets.token_hex(12)}"


def make(guest: User, ticket: str, language: str, *, club_id: str = "", spared: int | None = None) -> str:
    """Under the guest's lock. Replaces their link, and returns the path of the new one.

    Every browser that came in by an earlier link is signed out, but for the `LinkUse` that is `spared`.
    """
    key = salted_hmac("accounts.PersonalLink", f"{guest.pk} {ticket}", algorithm="sha256").hexdigest()[:KEY_LENGTH]
    link = PersonalLink.objects.filter(user=guest).first() or PersonalLink(user=guest)
    if link.digest != _digest(key):
        if not ticket.startswith(f"{link.number}-") or len(ticket) < KEY_LENGTH // 2:
            raise Refused(_("The link has changed since this page was opened. Go back, and reload the page."))
        link.digest, link.language, link.club_id, link.made_at = _digest(key), language, club_id, timezone.now()
        _save_and_sign_out(link, spared)
    return reverse("personal_link", args=[key])


@transaction.atomic
def turn_off(guest: User, spared: int | None) -> None:
    User.require_lock(guest.pk)
    if link := link_of(guest):
        link.digest, link.club_id = None, ""
        _save_and_sign_out(link, spared)


def end_keepers_power(request: HttpRequest, *, unless_of: str = "") -> None:
    """For a guest who is about to have more than their place in one club, which is all that its keepers may reach."""
    guest = known_user(request)
    if guest and (link := link_of(guest)) and link.club_id not in ("", unless_of):
        turn_off(guest, spared=request.session.get(LINK_USE))
        words = _(
            "The personal link that a keeper made for you is now off, so that they cannot follow you here. "
            "You can make one of your own under Me."
        )
        messages.info(request, words)


def _save_and_sign_out(link: PersonalLink, spared: int | None) -> None:
    link.number += 1
    link.save()
    User.objects.filter(pk=link.user_id).update(link_used_at=None)
    if LinkUse.objects.filter(user=link.user_id).exclude(pk=spared or 0).delete()[0]:
        close_sockets(link.user_id)


def come_in(request: HttpRequest, key: str) -> None:
    guest = find(key).user
    shared_phone.check_switch(request, guest)
    if guest.pk in (kept := shared_phone.already_set_aside(request)):
        shared_phone.switch_to(request, guest, kept[guest.pk])
        return
    LINK_USES_BY_USER.spend(guest.pk)
    with transaction.atomic():
        # Found again under the lock, so that a replacement cannot miss this browser.
        User.lock(guest.pk)
        use = LinkUse.objects.create(user=find(key).user)
        User.objects.filter(pk=guest.pk).update(link_used_at=use.at)
    shared_phone.switch_to(request, guest, use.pk)
    request.session[_KNOWN_UP_TO] = use.at.timestamp()


def note_uses_as_known(request: HttpRequest) -> None:
    request.session[_KNOWN_UP_TO] = timezone.now().timestamp()


def for_pages(request: HttpRequest) -> dict[str, object]:
    """A context processor."""

    def used_elsewhere() -> bool:
        used_at = getattr(getattr(request, "user", None), "link_used_at", None)
        return bool(used_at and used_at.timestamp() > request.session.get(_KNOWN_UP_TO, 0))

    return {"link_used_elsewhere": used_elsewhere}


def _digest(key: str) -> str:
    return sha256(key.encode()).hexdigest()


class ReplacedLinks:
    """Middleware that signs out a browser whose link has been replaced."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # The health check must answer without the database.
        if request.path != reverse("healthz") and link_was_replaced(request.session.get(LINK_USE)):
            shared_phone.sign_out(request)
            messages.warning(
                request,
                _(
                    "The personal link that opened this browser no longer works, so it is signed out. "
                    "Open your new one, or ask a keeper of your club for it."
                ),
            )
        return self.get_response(request)
