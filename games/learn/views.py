from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from courtpiece_site.core.methods import get_or_post
from games.display.rules_text import describe
from games.live import pace
from games.live.pace import HOST_AWAY
from games.rules import PRESETS
from games.rules.cards import ORDERS
from games.rules.presets import RANKED

from . import comparison, illustrations
from .crawlers import alternates
from .forms import FeedbackForm
from .pages import CHAPTERS, PAGES, page_after
from .search import card_terms, search
from .terms import SECTIONS

MAX_QUERY = 60
TIMES = {
    "salt": pace.SALT_WAIT.seconds,
    "scoreboard": pace.SCOREBOARD_WAIT.seconds,
    "disconnected": pace.DISCONNECTED_WAIT.seconds,
    "timeouts": pace.TIMEOUTS_BEFORE_HOLDING,
    "abandoned": pace.ABANDONED_AFTER.seconds // 60,
    "host": HOST_AWAY.seconds // 60,
}


@require_safe
def rules_page(request: HttpRequest, slug: str = "") -> HttpResponse:
    if (page := PAGES.get(slug)) is None:
        raise Http404
    preset = PRESETS[page.preset or "classic"]
    context = {
        "page": page,
        "next_page": page_after(page),
        "chapters": CHAPTERS,
        "preset": preset,
        "lines": describe(preset.rules),
        "targets": _(", ").join(map(str, sorted(preset.targets))),
        "play_grid": comparison.play_grid,
        "points_grid": comparison.points_grid,
        "choices": {name: partial(illustrations.draw_choice, name) for name in illustrations.CHOICES},
        "orders": {order: partial(illustrations.draw_order, order) for order in ORDERS},
        "times": TIMES,
        "ranked": RANKED,
        "alternates": alternates(request),
    }
    return render(request, page.template, context)


@require_safe
def glossary(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()[:MAX_QUERY]
    cards = card_terms()
    asked = request.GET.get("card", "").upper()
    context = {
        "query": query,
        "alternates": alternates(request),
        "max_query": MAX_QUERY,
        "found": search(query),
        "sections": SECTIONS,
        "cards": cards,
        "suits": [cards[start : start + 13][::-1] for start in range(0, len(cards), 13)],
        "chosen": next((term.slug for term in cards if term.slug == asked), "AS"),
    }
    return render(request, "learn/glossary.html", context)


@get_or_post
def feedback(request: HttpRequest) -> HttpResponse:
    form = FeedbackForm(request.POST if request.method == "POST" else None)
    if form.send(request):
        return redirect("rules_feedback")
    context = {"form": form, "chapters": CHAPTERS, "alternates": alternates(request)}
    return render(request, "learn/feedback.html", context, status=form.status)
