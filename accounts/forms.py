from django import forms
from django.utils.translation import gettext_lazy as _

from .models import PREFERENCES, User
from .names import MAX_NAME, clean_name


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
    class Meta:
        model = User
        fields = PREFERENCES
