from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import RuleFeedback


class FeedbackForm(forms.ModelForm[RuleFeedback]):
    class Meta:
        model = RuleFeedback
        fields = ["text", "place"]
        widgets = {
            "text": forms.Textarea({"rows": 6, "dir": "auto"}),
            "place": forms.TextInput({"dir": "auto"}),
        }
        help_texts = {"place": _("A town or region, if you like.")}
