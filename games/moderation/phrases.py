"""Reporting words that read badly in a translation."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _

from accounts.names import clean_text
from courtpiece_site.core.addresses import own_address
from courtpiece_site.core.languages import without_language
from courtpiece_site.core.limits import PHRASES_BY_ADDRESS
from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.notes import NoteForm
from games.models import PhraseReport

_SAME_FOR_ALL = ("rules_page", "lesson")


class PhraseForm(NoteForm[PhraseReport]):
    limit = PHRASES_BY_ADDRESS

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
    page = request.GET.get("page", "")
    form = PhraseForm(request.POST if request.method == "POST" else None, instance=PhraseReport(page=_page_at(page)))
    if form.send(request):
        return redirect(request.get_full_path())
    context = {"form": form, "back": own_address(page, "/")}
    return render(request, "moderation/phrase.html", context, status=form.status)
