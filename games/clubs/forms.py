from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import CleanLineField, NameField
from games.models import Club, Scorepad
from games.models.club import MAX_CLUB_NAME

from .entries import NEW, guess_players, offered_names
from .ledger import Ledger


class TitleField(CleanLineField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=MAX_CLUB_NAME, widget=forms.TextInput({"dir": "auto"}), **options)


class NewClubForm(forms.Form):
    club_name = TitleField(label=_("The club's name"))
    name = NameField()

    def __init__(self, *args: Any, asks_name: bool) -> None:
        super().__init__(*args)
        if not asks_name:
            del self.fields["name"]


class ClubForm(forms.ModelForm[Club]):
    name = TitleField(label=_("The club's name"))

    class Meta:
        model = Club
        fields = ("name", "admits_at_once")


class RulesNameForm(forms.Form):
    rules_name = TitleField(
        label=_("What you call these rules"), help_text=_("Optional. History shows it."), required=False
    )


class EntryForm(forms.Form):
    """Says who in the club each name on a scorepad is."""

    def __init__(self, data: Any, ledger: Ledger, pad: Scorepad) -> None:
        super().__init__(data)
        offered = offered_names(ledger, pad)
        chosen = pad.players or guess_players(offered, pad)
        for seat, name in enumerate(pad.shown_names):
            self.fields[f"player{seat}"] = forms.ChoiceField(
                label=name,
                choices=[*offered.items(), (NEW, _("A relative who is not in the ledger yet"))],
                initial=chosen[seat],
            )
