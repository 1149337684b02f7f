import json
from dataclasses import replace

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.display.rules_text import rules_title
from games.models import Scorepad
from games.room_base.setup import usual_rules
from games.rules import PRESETS, SEATS
from games.scorepad.forms import NamesForm
from games.scorepad.sheet import sheet_of


@cache_control(no_cache=True, private=True)
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Its text changes with the static files and with the language, and the browser then installs it afresh."""
    site = {
        "static": settings.STATIC_URL,
        "language": get_language(),
        "icon": static("art/icon-192.png"),
        "offline": reverse("offline"),
        "scorepad": reverse("offline_scorepad"),
        "readable": [reverse("rules"), reverse("glossary")],
    }
    script = f"self.SITE = {json.dumps(site)};\nimportScripts({json.dumps(static('worker/worker.js'))});\n"
    return HttpResponse(script, content_type="text/javascript")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return render(request, "offline/offline.html")


@require_safe
def scorepad(request: HttpRequest) -> HttpResponse:
    """It names nobody. Its script fills in a pad that the browser has kept, or one of these blank ones."""
    names = [f"NAME{letter}HERE" for _seat, letter in zip(SEATS, "WXYZ", strict=True)]
    games = [(preset.id, replace(preset.rules, target=to)) for preset in PRESETS.values() for to in preset.targets]
    blanks = [
        sheet_of(Scorepad(id="blank", names=names, options=rules.to_dict()), may_edit=True)
        | {"choice": f"{preset} {rules.target}", "label": rules_title(rules), "is_usual": rules == usual_rules()}
        for preset, rules in games
    ]
    return render(request, "offline/scorepad.html", {"blanks": blanks, "names": NamesForm(None, [])})
