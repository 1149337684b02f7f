"""Reporting words that read badly in a translation."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.names import clean_text
from courtpiece_site.core.addresses import own_address
from courtpiece_site.core.languages import without_language
from courtpiece_site.core.limits import PHRASES_BY_ADDRESS, address_of
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import TooFast
from games.models import PhraseReport

_SAME_FOR_ALL = ("rules_page", "lesson")


class PhraseForm(forms.ModelForm[PhraseReport]):
    class Meta:
        model = PhraseReport
        fields = ["phrase", "better"]
        widgets = {"phrase": forms.TextInput({"dir": "auto"}), "better": forms.Textarea({"rows": 3, "dir": "auto"})}

    def clean_phrase(self) -> str:
        if not (phrase := clean_text(self.cleaned_data["phrase"])):
            raise forms.ValidationError(_("This field is required."))
        return phrase


def _page_at(path: str) -> str:
    """Many addresses are secret or say who was there, so only their pattern is kept, such as /t/<str:code>/."""
    try:
        found = resolve(path := without_language(path))
    except Resolver404:
        return ""
    return (path if found.url_name in _SAME_FOR_ALL else f"/{found.route}")[:200]


@get_or_post
def report_phrase(request: HttpRequest) -> HttpResponse:
    form, status = PhraseForm(request.POST if request.method == "POST" else None), 200
    if form.is_valid():
        try:
            PHRASES_BY_ADDRESS.spend(address_of(request))
        except TooFast as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
        else:
            form.instance.language, form.instance.page = get_language(), _page_at(request.GET.get("page", ""))
            form.save()
            messages.success(request, _("Thank you. Your note has been saved for the people who run this site."))
            return redirect(request.get_full_path())
    context = {"form": form, "back": own_address(request.GET.get("page", ""), "/")}
    return render(request, "moderation/phrase.html", context, status=status)
