"""A guest is a User, made on a visitor's first POST and kept by a long-lived cookie."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from courtpiece_site.core.limits import GUESTS_BY_ADDRESS, address_of

from .models import User


def known_user(request: HttpRequest) -> User | None:
    """The account or guest who is asking; None for a visitor we have not met."""
    return request.user if isinstance(request.user, User) else None


def account_of(request: HttpRequest) -> User | None:
    user = known_user(request)
    return user if user and not user.is_guest else None


def for_accounts(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives the view the account that is asking, after the request. Anyone else is sent to sign in."""

    @never_cache
    @wraps(view)
    def with_account(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if account := account_of(request):
            return view(request, account, **kwargs)
        if "HX-Request" in request.headers:
            return HttpResponse(status=204, headers={"HX-Refresh": "true"})
        return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")

    return with_account


def needs_a_name(request: HttpRequest) -> bool:
    user = known_user(request)
    return user is None or (user.is_guest and not user.display_name)


def user_or_new_guest(request: HttpRequest, name: str = "") -> User:
    """Whoever is asking, made a guest if need be. A guest takes `name`, if one is given."""
    user = known_user(request)
    if user is None:
        GUESTS_BY_ADDRESS.spend(address_of(request))
        # No handle may hold a "+", so this cannot take one that somebody wants.
        user = User.objects.create_user(f"guest+{secrets.token_hex(8)}", is_guest=True, display_name=name)
        _sign_in_keeping_forms_valid(request, user)
    elif user.is_guest and name:
        user.display_name = name
        user.save(update_fields=["display_name"])
    return user


def _sign_in_keeping_forms_valid(request: HttpRequest, guest: User) -> None:
    """Django's `login` changes the CSRF secret, which would spoil every form that the visitor already has open.

    A visitor does not know that they have become a guest. Signing up or in still changes the secret.
    """
    secret = request.META.get("CSRF_COOKIE")
    login(request, guest)
    if secret:
        request.META["CSRF_COOKIE"] = secret
