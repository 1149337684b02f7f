"""The form on which a player reports another."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import clean_text
from games.models import Report
from games.models.moderation import MAX_REASON


class LineField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=MAX_REASON, **options)

    def to_python(self, value: object) -> str:
        return clean_text(super().to_python(value) or "")


class ReportForm(forms.Form):
    player = forms.TypedChoiceField(label=_("Who is it about?"), coerce=int, widget=forms.RadioSelect)
    kind = forms.ChoiceField(label=_("What is wrong?"), choices=Report.Kind.choices, widget=forms.RadioSelect)
    note = LineField(
        label=_("Anything to add? (optional)"), required=False, widget=forms.Textarea({"rows": 2, "dir": "auto"})
    )

    def __init__(self, people: Sequence[User], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        player: Any = self.fields["player"]
        player.choices = [(each.pk, each.name) for each in people]
        if len(people) == 1:
            player.initial = people[0].pk
