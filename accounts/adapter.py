"""Where django-allauth asks the site what to do."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from courtpiece_site.addresses import trusted_origin
from courtpiece_site.refusals import Refused

from .models import RetiredUsername, User
from .names import clean_handle

log = logging.getLogger(__name__)


class MailFailed(Refused):
    status = 503


def reset_url(request: HttpRequest | None, key: str) -> str:
    user_part, _dash, token = key.partition("-")
    return trusted_origin(request) + reverse("account_reset_password_from_key", args=[user_part, token])


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        handle = clean_handle(username)
        if not shallow and (User.by_handle(handle) or RetiredUsername.holds(handle)):
            raise ValidationError(_("That username is taken. Choose another."))
        return handle

    def is_safe_url(self, url: str) -> bool:
        # allauth would accept all of ALLOWED_HOSTS, which on a home network is any host at all.
        return url.isprintable() and url_has_allowed_host_and_scheme(url, {self.request.get_host()})

    def get_reset_password_from_key_url(self, key: str) -> str:
        return reset_url(self.request, key)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("settings")

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if not settings.MAIL_IS_CONFIGURED:
            return
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            log.error("Mail could not be sent: %s", error)
            raise MailFailed(_("The mail could not be sent. Try again later, or ask whoever runs this site.")) from None
