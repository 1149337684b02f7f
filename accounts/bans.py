"""What a banned person gets in place of the site."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from .guests import known_user
from .models import Sanction

STILL_READABLE = (
    "/rules/",
    "/glossary/",
    "/about/",
    "/privacy/",
    "/terms/",
    "/healthz",
    "/manifest.webmanifest",
    "/sw.js",
    "/offline/",
)
# A guest may still sign up, and the ban goes with them; or sign in to an account, which it does not touch.
STILL_OPEN = (
    "/language/",
    "/accounts/login/",
    "/accounts/signup/",
    "/accounts/logout/",
    "/accounts/password/",
    "/accounts/download/",
    "/accounts/delete/",
    "/accounts/switch/",
    "/iam/",
)


class Bans:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        spared = STILL_OPEN + STILL_READABLE if request.method in ("GET", "HEAD") else STILL_OPEN
        user = None if request.path.startswith(spared) else known_user(request)
        ban = Sanction.in_force(user.pk, Sanction.Kind.BAN) if user and user.is_banned else None
        if ban is None:
            return self.get_response(request)
        context = {"reason": ban.reason, "until": ban.until}
        response = render(request, "accounts/banned.html", context, status=403)
        if "HX-Request" in request.headers:
            response["HX-Refresh"] = "true"
        add_never_cache_headers(response)
        return response
