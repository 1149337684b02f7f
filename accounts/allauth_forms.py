"""allauth's forms in our own words."""

from typing import Any

from allauth.account import forms
from allauth.core import context
from django.forms import BooleanField
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from .guest_transfer import must_be_asked_about

AS_TYPED = {"autocapitalize": "none", "spellcheck": "false", "dir": "ltr"}


def reword(field: Any, label: StrOrPromise, help: StrOrPromise = "") -> None:
    field.label, field.help_text = label, help
    field.widget.attrs.pop("placeholder", None)
    field.widget.attrs |= AS_TYPED


class SignupForm(forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        reword(self.fields["username"], _("Username"), _("3 to 20 English letters, digits, - or _. Everyone sees it."))
        reword(self.fields["password1"], _("Password"), _("At least 8 characters, and not a common one."))
        reword(self.fields["email"], _("E-mail (optional)"), _("Used only to reset a forgotten password."))
        guest = getattr(context.request, "guest", None)
        if guest and must_be_asked_about(guest):
            self.fields["not_the_guest"] = BooleanField(
                label=_("I am not %(name)s") % {"name": f"\u2068{guest.name}\u2069"},
                help_text=_("Tick this on a borrowed phone. Otherwise their clubs and matches move to your account."),
                required=False,
            )


class LoginForm(forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        reword(self.fields["login"], _("Username or e-mail"))
        reword(self.fields["password"], _("Password"))

    def clean_login(self) -> str:
        return str(super().clean_login()).removeprefix("@")
