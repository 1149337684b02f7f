from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from games.display.rules_text import HOUSE_RULES, PRESET_NAMES
from games.models import Participant

ANY = {"": _("Any")}


class HistoryFilter(forms.Form):
    result = forms.ChoiceField(label=_("Result"), choices=ANY | {"won": _("Won"), "lost": _("Lost")}, required=False)
    preset = forms.ChoiceField(label=_("Rules"), choices=ANY | PRESET_NAMES | {"house": HOUSE_RULES}, required=False)
    ranked = forms.ChoiceField(
        label=_("Ranked"), choices=ANY | {"yes": _("Ranked"), "no": _("Not ranked")}, required=False
    )

    def narrow(self, played: QuerySet[Participant]) -> QuerySet[Participant]:
        """Apply the choices that make sense; the form shows an error beside any other."""
        self.is_valid()
        chosen = self.cleaned_data
        if result := chosen.get("result"):
            played = played.filter(won=result == "won")
        if preset := chosen.get("preset"):
            played = played.filter(match__preset="" if preset == "house" else preset)
        if ranked := chosen.get("ranked"):
            played = played.filter(ranked=ranked == "yes")
        return played
