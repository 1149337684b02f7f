"""Keeps the cookies of somebody who keeps coming back from running out. A guest has nothing else."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from .guests import known_user

RENEW_AFTER = timedelta(days=1)
_RENEWED_AT = "renewed_at"


@receiver(user_logged_in)
def renew_session(request: HttpRequest, **kwargs: Any) -> None:
    """Any change to a session gives it, and its cookie, a whole life again."""
    request.session[_RENEWED_AT] = timezone.now().timestamp()


class RenewCookies:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        # A response that never asked who is there, such as the health check, must not touch the database for this.
        if request.session.accessed and response.status_code < 500 and _is_due(request):
            renew_session(request)
            name = settings.LANGUAGE_COOKIE_NAME
            if request.COOKIES.get(name) in dict(settings.LANGUAGES) and name not in response.cookies:
                response.set_cookie(name, request.COOKIES[name], settings.LANGUAGE_COOKIE_AGE, samesite="Lax")
        return response


def _is_due(request: HttpRequest) -> bool:
    age: float = timezone.now().timestamp() - request.session.get(_RENEWED_AT, 0)
    return age > RENEW_AFTER.total_seconds() and known_user(request) is not None
