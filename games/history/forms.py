from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.display.rules_text import HOUSE_RULES, PRESET_NAMES
from games.models import Club, Participant

ANY = {"": _("Any")}
PEOPLE_FROM = 100
"""The people on offer are those of this many recent matches."""


class HistoryFilter(forms.Form):
    result = forms.ChoiceField(
        label=_("Result"), choices=ANY | {"won": _("Won"), "drawn": _("Drawn"), "lost": _("Lost")}, required=False
    )
    preset = forms.ChoiceField(label=_("Rules"), choices=ANY | PRESET_NAMES | {"house": HOUSE_RULES}, required=False)
    ranked = forms.ChoiceField(
        label=_("Ranked"), choices=ANY | {"yes": _("Ranked"), "no": _("Not ranked")}, required=False
    )

    def __init__(self, data: QueryDict, user: User | None) -> None:
        super().__init__(data)
        recent = user.participations.order_by("-began_at").values_list("match", flat=True)[:PEOPLE_FROM] if user else []
        people = (
            User.objects.filter(participations__match__in=list(recent)).exclude(pk=user.pk if user else 0).distinct()
        )
        clubs = Club.objects.filter(players__user=user, players__state="member") if user else []
        self._offer("club", _("Club"), {club.pk: club.name for club in clubs})
        self._offer("person", _("Played with"), {person.pk: person.full_label for person in people})

    def _offer(self, name: str, label: Any, choices: dict[Any, str]) -> None:
        if choices or self.data.get(name):
            in_order = sorted(choices.items(), key=lambda choice: choice[1].casefold())
            self.fields[name] = forms.ChoiceField(label=label, choices=[*ANY.items(), *in_order], required=False)

    def narrow(self, played: QuerySet[Participant]) -> QuerySet[Participant]:
        """Apply the choices that make sense; the form shows an error beside any other."""
        self.is_valid()
        chosen = self.cleaned_data
        if result := chosen.get("result"):
            played = played.filter(drawn=True) if result == "drawn" else played.filter(won=result == "won")
        if preset := chosen.get("preset"):
            played = played.filter(match__preset="" if preset == "house" else preset)
        if ranked := chosen.get("ranked"):
            played = played.filter(ranked=ranked == "yes")
        if club := chosen.get("club"):
            played = played.filter(match__club=club)
        if person := chosen.get("person"):
            played = played.filter(match__in=Participant.objects.filter(user=person).values("match"))
        return played
