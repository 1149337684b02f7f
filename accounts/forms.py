from typing import Any

from django import forms
from django.db.models.functions import Lower
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from courtpiece_site.core.limits import PASSWORD_GUESSES_BY_USER

from .models import PREFERENCES, Avatar, User
from .names import MAX_NAME, clean_name, clean_text


class CleanLineField(forms.CharField):
    """One line of visible text."""

    def to_python(self, value: object) -> str:
        return clean_text(super().to_python(value) or "")


class NameField(forms.CharField):
    def __init__(self, *, required: bool = True) -> None:
        widget = forms.TextInput({"maxlength": MAX_NAME, "dir": "auto", "autocomplete": "nickname"})
        super().__init__(label=_("Your name"), required=required, widget=widget)

    def to_python(self, value: object) -> str:
        text = super().to_python(value)
        return clean_name(text) if text else ""


class GuestNameForm(forms.Form):
    name = NameField()


class PreferencesForm(forms.ModelForm[User]):
    avatar = forms.ChoiceField(label=_("Your picture"), choices=Avatar, required=False, widget=forms.RadioSelect)

    class Meta:
        model = User
        fields = PREFERENCES

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["avatar"] = self.instance.picture
        if get_language() != "en":
            self.fields["table_words"].widget = forms.HiddenInput()

    def clean_avatar(self) -> str:
        """A form that leaves it out keeps it."""
        return str(self.cleaned_data["avatar"] or self.instance.avatar)


class SettingsForm(PreferencesForm):
    display_name = NameField(required=False)

    class Meta:
        model = User
        fields = ("display_name", *PREFERENCES)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.display_name:
            self.fields["display_name"].widget.attrs["placeholder"] = self.instance.name


class PasswordForm(forms.Form):
    """Asks an account for its password before something that matters. A guest has none."""

    password = forms.CharField(
        label=_("Your password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if user.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        PASSWORD_GUESSES_BY_USER.spend(self.user.pk)
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class EmailForm(PasswordForm):
    email = forms.EmailField(
        label=_("E-mail (optional)"),
        help_text=_("Used only to reset a forgotten password."),
        max_length=254,
        required=False,
    )
    field_order = ["email", "password"]

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        others = User.objects.exclude(pk=self.user.pk).alias(address=Lower("email"))
        if email and others.filter(address=email).exists():
            raise forms.ValidationError(_("Another account has that address."))
        return email
