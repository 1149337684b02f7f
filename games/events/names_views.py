"""The organiser of a tournament with real cards pastes its names, and checks how they were read."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from courtpiece_site.core.methods import get_or_post
from courtpiece_site.core.refusals import Refused
from games.models import Event

from . import entries
from .access import Right, event_view
from .forms import LineField
from .pasted import Doubt, Line, read_names
from .sheet import Sheet

MOST_CHARACTERS, MOST_LINES = 10_000, 200
QUESTIONS = {
    Doubt.TITLE.value: _("This looks like a title, so it is left out."),
    Doubt.ALONE.value: _("There is only one name here. Add a partner, or keep it and the draw will find one."),
    Doubt.MANY.value: _("This line had more than two names. Are these two a pair?"),
    Doubt.TWICE.value: _("This name is already in the list. Is it a different person?"),
}


class PasteForm(forms.Form):
    text = forms.CharField(
        label=_("The names"), max_length=MOST_CHARACTERS, widget=forms.Textarea({"dir": "auto", "rows": 10})
    )


class LineForm(forms.Form):
    first = LineField(label=_("Name"), required=False)
    second = LineField(label=_("Partner"), required=False)
    doubt = forms.CharField(required=False, widget=forms.HiddenInput)
    keep = forms.ChoiceField(
        choices=[("yes", _("Keep")), ("no", _("Leave out"))], required=False, widget=forms.RadioSelect
    )

    @property
    def question(self) -> object:
        doubt = self["doubt"].value() or ""
        is_a_pair = all((self[name].value() or "").strip() for name in ("first", "second"))
        return "" if doubt == Doubt.ALONE and is_a_pair else QUESTIONS.get(doubt, "")

    def clean(self) -> None:
        if self.cleaned_data.get("keep") == "no":
            self.errors.clear()
            self.cleaned_data.update(first="", second="")
        elif self.question and not self.cleaned_data.get("keep"):
            self.add_error("keep", gettext("Choose whether to keep this line."))


Lines = forms.formset_factory(LineForm, extra=0, max_num=MOST_LINES, absolute_max=MOST_LINES, validate_max=True)


@get_or_post
@event_view(Right.ORGANISE)
def names(request: HttpRequest, event: Event) -> HttpResponse:
    sheet = Sheet(event)
    if event.is_online or not sheet.takes_entrants:
        raise Refused(gettext("This tournament takes no entries."))
    # A list that is sent twice finds that the newest player is another.
    context: dict[str, Any] = {
        "event": event,
        "in_pairs": sheet.entrant_size == 2,
        "newest": max(sheet.players, default=0),
    }
    if "newest" in request.POST:
        return _add(request, sheet, context)
    form = PasteForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        known = [player.name for each in sheet.entrants.values() for player in sheet.people_of(each)]
        lines = read_names(form.cleaned_data["text"], known, in_pairs=context["in_pairs"])
        if 0 < len(lines) <= MOST_LINES:
            return render(request, "events/names_read.html", context | {"lines": Lines(initial=[*map(_shown, lines)])})
        form.add_error("text", gettext("Give from 1 to %(count)d lines of names.") % {"count": MOST_LINES})
    return render(request, "events/names.html", context | {"form": form})


def _shown(line: Line) -> dict[str, str]:
    keep = "no" if line.doubt == Doubt.TITLE else ""
    return dict(zip(("first", "second"), line.names, strict=False)) | {"doubt": line.doubt or "", "keep": keep}


def _add(request: HttpRequest, sheet: Sheet, context: dict[str, Any]) -> HttpResponse:
    lines = Lines(request.POST)
    if request.POST["newest"] != str(context["newest"]):
        messages.warning(
            request, gettext("Names were added meanwhile, perhaps these. Check the list before you add them.")
        )
    elif lines.is_valid():
        typed = ([each.cleaned_data.get(name) for name in ("first", "second")] for each in lines)
        kept = [[name for name in line if name] for line in typed if any(line)]
        try:
            entries.add_typed(sheet, kept)
        except Refused as refusal:
            messages.error(request, str(refusal))
        else:
            count = sum(map(len, kept))
            sheet.event.named_by_id = request.user.pk
            said = ngettext("%(count)s name was added.", "%(count)s names were added.", count)
            messages.success(request, said % {"count": count})
            return redirect("event_desk", sheet.event.pk)
    return render(request, "events/names_read.html", context | {"lines": lines})
