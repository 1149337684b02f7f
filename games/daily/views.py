"""A day's page, a deal's, and the tables."""

from datetime import date

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import known_user, user_or_new_guest
from courtpiece_site.core.addresses import shareable_origin
from courtpiece_site.core.refusals import Forbidden
from games.clubs.access import Right, club_view
from games.clubs.ledger import Ledger
from games.display.scene import LEVEL_NAMES
from games.models import Club, ClubPlayer, DailyDay, DailyDeal
from games.models.daily import DEALS_A_DAY, end_of

from . import entries, records
from .comparison import best_level, compare, field_rows
from .days import own_day, streak
from .mode import kept_from
from .reminders import is_closing
from .sharing import share_of
from .standings import PERIODS, standings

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
        "share": share_of(request, day, own, table, days_running) if day else None,
        # Whoever has begun is told by a notice.
        "closes_soon_at": end_of(when) if own is None and is_closing(when, timezone.now()) else None,
        "records": records.to_check(deals, own) if when < today else [],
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


@require_safe
def deal_record(request: HttpRequest, when: date, number: int) -> HttpResponse:
    deals = DailyDeal.objects.select_related("day").filter(day__lte=timezone.localdate())
    deal = get_object_or_404(deals, day=when, number=min(number, DEALS_A_DAY + 1))
    if not deal.day.closed:
        raise Forbidden(_("The secret is shown when the day closes."))
    return JsonResponse(records.computers_record(deal), json_dumps_params={"indent": 1, "ensure_ascii": False})


@never_cache
@require_safe
def standings_page(request: HttpRequest) -> HttpResponse:
    return render(request, "daily/standings_page.html", _standings(request, "day"))


@require_safe
@club_view(Right.USE)
def club_standings(request: HttpRequest, club: Club, player: ClubPlayer) -> HttpResponse:
    ledger = Ledger(club)
    names = {each.user_id: ledger.names[pk] for pk, each in ledger.players.items() if each.is_member and each.user_id}
    return render(request, "daily/club.html", _standings(request, "week", names) | {"club": club})


def _standings(request: HttpRequest, usual: str, among: dict[int, str] | None = None) -> dict[str, object]:
    period = period if (period := request.GET.get("period", "")) in PERIODS else usual
    table = standings(period, timezone.localdate(), request.user.pk, SHOWN, among)
    return {"period": period, "periods": PERIODS.items(), "table": table}
