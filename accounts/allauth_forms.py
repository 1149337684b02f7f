"""allauth's forms in our own words."""

from typing import Any

from allauth.account import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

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


class LoginForm(forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        reword(self.fields["login"], _("Username or e-mail"))
        reword(self.fields["password"], _("Password"))

    def clean_login(self) -> str:
        return str(super().clean_login()).removeprefix("@")
