"""Signing up, in and out: what a guest keeps, and which sockets must end."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.signals import password_changed, password_reset, user_signed_up
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db import IntegrityError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from courtpiece_site.core.limits import PASSWORD_GUESSES_BY_USER, SIGN_IN_GUESSES_BY_ACCOUNT
from courtpiece_site.core.refusals import Refused

from .guest_transfer import absorb
from .guests import known_user
from .models import User
from .sessions import close_sockets

View = Callable[..., HttpResponse]


def without_guests(view: View) -> View:
    """To the view a guest is a visitor who has not signed in. If they then do, they keep what they had."""

    @wraps(view)
    def as_visitor(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if (user := known_user(request)) and user.is_guest:
            request.guest, request.user = user, AnonymousUser()  # type: ignore[attr-defined]
        return view(request, *args, **kwargs)

    return as_visitor


def first_come(view: View) -> View:
    """For a form that two people can send at the same moment with the same username or address."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        try:
            return view(request)
        except IntegrityError:
            raise Refused(_("That username or address has just been taken. If that was you, sign in.")) from None

    return guarded


@receiver(user_signed_up)
def become_the_guest(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if guest := vars(request).pop("guest", None):
        absorb(guest.pk, user, same_person=True)


@receiver(user_logged_in)
def keep_what_the_guest_had(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if guest := getattr(request, "guest", None):
        absorb(guest.pk, user)


@receiver(user_logged_out)
def end_this_browsers_sockets(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user:
        close_sockets(user.pk, only=request.session.session_key)


@receiver([password_changed, password_reset])
def end_every_socket(user: User, **kwargs: Any) -> None:
    close_sockets(user.pk)


@receiver(password_reset)
def forget_wrong_passwords(user: User, **kwargs: Any) -> None:
    SIGN_IN_GUESSES_BY_ACCOUNT.clear(user.pk)
    PASSWORD_GUESSES_BY_USER.clear(user.pk)
