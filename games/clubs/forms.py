from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField
from accounts.names import clean_text, look_alike
from games.models import Club, ClubPlayer, Scorepad
from games.models.club import MAX_CLUB_NAME

from .ledger import Ledger

NEW = "new"


class TitleField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=MAX_CLUB_NAME, widget=forms.TextInput({"dir": "auto"}), **options)

    def to_python(self, value: object) -> str:
        return clean_text(super().to_python(value) or "")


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
        present = (ClubPlayer.State.MEMBER, ClubPlayer.State.RELATIVE)
        offered = {
            pk: ledger.names[pk] for pk, each in ledger.players.items() if each.state in present or pk in pad.players
        }
        for seat, name in enumerate(pad.shown_names):
            alike = next((pk for pk, known in offered.items() if look_alike(name, known)), NEW)
            self.fields[f"player{seat}"] = forms.ChoiceField(
                label=name,
                choices=[*offered.items(), (NEW, _("A relative who is not in the ledger yet"))],
                initial=pad.players[seat] if pad.players else alike,
            )
