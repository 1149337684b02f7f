"""Signing up, in and out: how allauth sees a guest, and which sockets must end."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.signals import user_logged_out
from django.db import IntegrityError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from courtpiece_site.core.database import is_missing_row
from courtpiece_site.core.limits import PASSWORD_GUESSES_BY_USER, SIGN_IN_GUESSES_BY_ACCOUNT
from courtpiece_site.core.refusals import Refused

from .guests import known_user
from .models import User
from .sessions import close_sockets

View = Callable[..., HttpResponse]


def without_guests(view: View) -> View:
    """To the view a guest is a visitor who has not signed in. The adapter finds them in `request.guest`."""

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
        except IntegrityError as error:
            if is_missing_row(error):
                raise
            raise Refused(_("That username or address has just been taken. If that was you, sign in.")) from None

    return guarded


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
