"""The stretches of time for which a ledger is added up."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Club

PERIODS = {"tonight": _("Tonight"), "month": _("This month"), "year": _("This year"), "all": _("All time")}
BREAK, STILL_TONIGHT, LONGEST_NIGHT = timedelta(hours=6), timedelta(hours=12), timedelta(hours=24)


def start_of(period: str, club: Club) -> datetime | None:
    if period == "tonight":
        return _start_of_tonight(club)
    return {"month": start_of_month(), "year": start_of_month().replace(month=1)}.get(period)


def start_of_month() -> datetime:
    return timezone.localtime().replace(day=1, hour=0, minute=0, second=0, microsecond=0, fold=0)


def _start_of_tonight(club: Club) -> datetime:
    """The first result since the club's last long break. No hour ends a night, since a club may be in any zone."""
    now = timezone.now()
    lately = club.ledger.filter(team=0, at__gte=now - LONGEST_NIGHT).order_by("-at")
    start, longest_gap = now, STILL_TONIGHT
    for at in lately.values_list("at", flat=True):
        if start - at >= longest_gap:
            break
        start, longest_gap = at, BREAK
    return start
