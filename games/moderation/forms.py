"""The form on which a player reports another."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import CleanLineField
from games.models import Report
from games.models.moderation import MAX_REASON


class LineField(CleanLineField):
    def __init__(self, max_length: int = MAX_REASON, **options: Any) -> None:
        super().__init__(max_length=max_length, **options)


class BlockForm(forms.Form):
    player = forms.TypedChoiceField(label=_("Who is it about?"), coerce=int, widget=forms.RadioSelect)

    def __init__(self, names: Mapping[int, str], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        player: Any = self.fields["player"]
        player.choices = list(names.items())
        if len(names) == 1:
            (player.initial,) = names


class NoteForm(forms.Form):
    note = LineField(
        label=_("Anything to add? (optional)"), required=False, widget=forms.Textarea({"rows": 2, "dir": "auto"})
    )


class ReportForm(BlockForm, NoteForm):
    kind = forms.ChoiceField(label=_("What is wrong?"), choices=Report.Kind.choices, widget=forms.RadioSelect)
    field_order = ["player", "kind", "note"]
