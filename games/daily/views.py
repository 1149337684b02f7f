"""A day's page, a deal's, and the tables."""

from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import dateformat, timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import known_user, user_or_new_guest
from courtpiece_site.core.addresses import shareable_origin
from courtpiece_site.core.sharing import Share
from games.clubs import membership
from games.clubs.access import Right, club_view
from games.display.scene import LEVEL_NAMES
from games.models import Club, ClubPlayer, DailyDay, DailyDeal
from games.models.daily import DEALS_A_DAY

from . import entries
from .comparison import best_level, compare, field_rows
from .days import DayOfPlayer, own_day, streak
from .mode import kept_from
from .standings import PERIODS, Standings, standings

LEADERS, SHOWN = 10, 50


@never_cache
@require_safe
def day_page(request: HttpRequest, when: date | None = None) -> HttpResponse:
    user, today = known_user(request), timezone.localdate()
    when = when or today
    day = DailyDay.objects.filter(pk=when).first()
    if when > today or (when < today and not (day and day.offered)):
        raise Http404
    own = own_day(user, when)
    table = standings("day", when, request.user.pk, LEADERS)
    days_running = streak(user, when) if user else 0
    deals = own.deals if own else list(day.deals.defer("computers")) if day and day.closed else []
    lines = dict(enumerate(own.lines, 1)) if own else {}
    context = {
        "when": when,
        "day": day,
        "is_today": when == today,
        "own": own,
        "preparing": own and own.is_waiting,
        "next_number": len(lines) + 1,
        "deals": [(deal, lines.get(deal.number)) for deal in deals if deal.number in lines or when < today],
        "table": table,
        "streak": days_running,
        "share": _share(request, own, table, days_running) if own and own.entry.finished else None,
        "before": DailyDay.objects.filter(offered=True, made=DEALS_A_DAY, date__lt=when).order_by("-date").first(),
        "origin": shareable_origin(request)[0],
    }
    return render(request, "daily/day.html", context)


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    return redirect(entries.play(user_or_new_guest(request)) or "daily")


@never_cache
@require_safe
def preparing(request: HttpRequest) -> HttpResponse:
    """Polled by somebody whose next deal is still being made."""
    own = own_day(known_user(request), timezone.localdate())
    return HttpResponse(status=204, headers={} if own and own.is_waiting else {"HX-Refresh": "true"})


@never_cache
@require_safe
def deal_page(request: HttpRequest, when: date, number: int) -> HttpResponse:
    deals = DailyDeal.objects.select_related("day").filter(day__lte=timezone.localdate())
    deal = get_object_or_404(deals, day=when, number=min(number, DEALS_A_DAY + 1))
    if reason := kept_from(deal, request.user.pk):
        return render(request, "daily/kept.html", {"title": _("Daily deals"), "message": reason}, status=403)
    own = own_day(known_user(request), when)
    line = own.lines[number - 1] if own and number <= len(own.lines) else None
    match = own.entry.matches.filter(daily_deal=deal).select_related("current_round").first() if own else None
    row = match.current_round if match and match.ended_at else None
    claimed_at = row.played_out["step"] if row and row.played_out else None
    context = {
        "deal": deal,
        "own": own,
        "line": line,
        "match": match if row else None,
        "field": field_rows(deal, line.result if line else None, in_field=bool(own and own.entry.counts)),
        "level": LEVEL_NAMES[best_level(deal)],
        "comparison": compare(deal, row.actions.split() if row else [], claimed_at),
    }
    return render(request, "daily/deal.html", context)


@never_cache
@require_safe
def standings_page(request: HttpRequest) -> HttpResponse:
    return render(request, "daily/standings_page.html", _standings(request, "day"))


@require_safe
@club_view(Right.USE)
def club_standings(request: HttpRequest, club: Club, player: ClubPlayer) -> HttpResponse:
    members = [pk for pk in membership.members(club).values_list("user", flat=True) if pk]
    return render(request, "daily/club.html", _standings(request, "week", members) | {"club": club})


def _standings(request: HttpRequest, usual: str, among: list[int] | None = None) -> dict[str, object]:
    period = period if (period := request.GET.get("period", "")) in PERIODS else usual
    table = standings(period, timezone.localdate(), request.user.pk, SHOWN, among)
    return {"period": period, "periods": PERIODS.items(), "table": table}


def _share(request: HttpRequest, own: DayOfPlayer, table: Standings, days_running: int) -> Share:
    """Percentages only, which say nothing of the cards."""
    facts = {"date": dateformat.format(own.entry.day_id, "j F"), "percentage": f"{own.percentage or 0:.0f}"}
    lines = [_("Rung daily deals, %(date)s: %(percentage)s%%") % facts, "".join(line.square for line in own.lines)]
    if table.own:
        lines.append(_("Place %(place)s of %(players)s") % {"place": table.own.place, "players": table.players})
    if days_running > 1:
        lines.append(ngettext("%(days)s day running", "%(days)s days running", days_running) % {"days": days_running})
    return Share.of(request, reverse("daily"), "\n".join([*lines, _("Play the same cards:")]))
