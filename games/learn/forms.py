from django import forms
from django.utils.translation import gettext_lazy as _

from courtpiece_site.core.limits import FEEDBACK_BY_ADDRESS
from courtpiece_site.core.notes import NoteForm
from games.models import RuleFeedback


class FeedbackForm(NoteForm[RuleFeedback]):
    limit = FEEDBACK_BY_ADDRESS

    class Meta:
        model = RuleFeedback
        fields = ["text", "place"]
        widgets = {
            "text": forms.Textarea({"rows": 6, "dir": "auto"}),
            "place": forms.TextInput({"dir": "auto"}),
        }
        help_texts = {"place": _("A town or region, if you like.")}
