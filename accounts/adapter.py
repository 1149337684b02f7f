"""Where django-allauth asks the site what to do."""

import logging
from hashlib import sha256
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from courtpiece_site.core.addresses import trusted_origin
from courtpiece_site.core.database import all_or_nothing
from courtpiece_site.core.limits import SIGN_IN_GUESSES_BY_ACCOUNT
from courtpiece_site.core.refusals import Refused, TooFast

from . import shared_phone
from .guest_transfer import absorb
from .models import RetiredUsername, User
from .names import clean_handle
from .signals import mail_tried

log = logging.getLogger(__name__)


class MailFailed(Refused):
    status = 503


def _reset_path(key: str) -> str:
    user_part, _dash, token = key.partition("-")
    return reverse("account_reset_password_from_key", args=[user_part, token])


def new_reset_path(user: User) -> str:
    return _reset_path(f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}")


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        handle = clean_handle(username)
        if not shallow and (User.by_handle(handle) or RetiredUsername.holds(handle)):
            raise ValidationError(_("That username is taken. Choose another."))
        return handle

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """allauth would count guesses by the Host header and the login as typed, and a guesser can vary both."""
        typed = credentials.get("username") or credentials.get("email") or ""
        account = User.by_login(typed)
        renamed = None if account else RetiredUsername.former_owner(typed)
        if renamed:
            account, credentials = renamed, {"username": renamed.username, "password": credentials.get("password")}
        # A login that nobody has is counted too, so that the limit does not tell who has an account.
        who = account.pk if account else "unknown " + sha256(typed.lower().encode()).hexdigest()
        try:
            SIGN_IN_GUESSES_BY_ACCOUNT.spend(who)
        except TooFast:
            raise self.validation_error("too_many_login_attempts") from None
        if user := super().authenticate(request, **credentials):
            SIGN_IN_GUESSES_BY_ACCOUNT.clear(who)
            if renamed:
                # Only the right password earns this, or anybody could learn whose the old name was.
                text = _("A moderator reset your username. Sign in as %(name)s, with the same password.")
                raise ValidationError(text, code="username_reset", params={"name": f"\u2068{user.username}\u2069"})
        return user

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        """The account is made together with the hand-over, so that one that fails leaves the username free."""
        # The password is hashed first, since on SQLite a transaction holds up every table.
        super().save_user(request, user, form, commit=False)
        with all_or_nothing():
            user.save()
            if not form.cleaned_data.get("not_the_guest") and (guest := vars(request).pop("guest", None)):
                absorb(guest.pk, user, same_person=True)
        return user

    def login(self, request: HttpRequest, user: User) -> None:
        """The guest is handed over before their session ends, so that a failure leaves them as they were."""
        guest = getattr(request, "guest", None)
        if guest and not shared_phone.try_to_hand_over(guest, user):
            kept = shared_phone.set_aside(request, guest)
        else:
            kept = shared_phone.already_set_aside(request)
        super().login(request, user)
        shared_phone.keep(request, kept)

    def post_login(self, request: HttpRequest, user: User, **options: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **options)
        # Whoever signs up has answered the question on the form.
        if not options["signup"] and (guest := shared_phone.guest_set_aside(request)) and not guest.is_banned:
            response["Location"] = reverse("is_this_you", query={"next": response["Location"]})
        return response

    def logout(self, request: HttpRequest) -> None:
        shared_phone.sign_out(request)

    def is_safe_url(self, url: str) -> bool:
        # allauth would accept all of ALLOWED_HOSTS, which on a home network is any host at all.
        return url.isprintable() and url_has_allowed_host_and_scheme(url, {self.request.get_host()})

    def get_reset_password_from_key_url(self, key: str) -> str:
        return trusted_origin(self.request) + _reset_path(key)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("settings")

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if not settings.MAIL_IS_CONFIGURED:
            return
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            log.error("Mail could not be sent: %s", error)
            mail_tried.send(User, error=error)
            raise MailFailed(_("The mail could not be sent. Try again later, or ask whoever runs this site.")) from None
        mail_tried.send(User, error="")
