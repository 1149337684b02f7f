from dataclasses import replace
from typing import cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from accounts.forms import NameField
from games.rules import PRESETS, SEATS, Rules

from .pads import Tap

PLACES = (
    gettext_lazy("First to call"),
    gettext_lazy("Second to play"),
    gettext_lazy("The caller's partner"),
    gettext_lazy("The dealer, who plays last"),
)


class NamesForm(forms.Form):
    name0, name1, name2, name3 = NameField(), NameField(), NameField(), NameField()

    def __init__(self, data: QueryDict | None, names: list[str]) -> None:
        super().__init__(data, initial={f"name{seat}": name for seat, name in enumerate(names)})
        for field, label in zip(self.fields.values(), PLACES, strict=True):
            field.label = label
            field.widget.attrs |= {"autocomplete": "off", "list": "known-names"}


class TapForm(forms.Form):
    tap = forms.RegexField("^[A-Za-z0-9]+$", max_length=40)
    do = forms.CharField(max_length=20)
    round = forms.IntegerField(min_value=1, max_value=9999, required=False)
    was = forms.CharField(max_length=20, required=False)
    undoes = forms.CharField(max_length=40, required=False)

    def as_tap(self) -> Tap:
        said = self.cleaned_data
        return Tap(said["tap"], said["do"], said["round"], said["was"], said["undoes"])


class BegunForm(forms.Form):
    key = forms.RegexField(r"^[a-z0-9]+\Z", max_length=40)
    game = forms.RegexField(r"^[a-z_]+ [0-9]{1,3}\Z")
    rounds = forms.CharField(max_length=3000, required=False)

    def clean_game(self) -> Rules:
        name, target = self.cleaned_data["game"].split()
        if name not in PRESETS or int(target) not in PRESETS[name].targets:
            raise forms.ValidationError("no such game")
        return replace(PRESETS[name].rules, target=int(target))

    @property
    def names(self) -> list[str]:
        """The match has been played by now, so a name that will not do is replaced, and can be corrected."""
        typed = NamesForm(cast(QueryDict, self.data), [])
        typed.is_valid()
        return [typed.cleaned_data.get(f"name{seat}") or f"{gettext('Player')} {seat + 1}" for seat in SEATS]
