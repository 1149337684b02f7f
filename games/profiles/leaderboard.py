"""The leaderboard: by rating for all time, and by wins for this week."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta

from django.db.models import Count, F, Q, QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.guests import account_of
from accounts.models import User
from games.models import Queue, Rating, RatingChange
from games.models.rating import PROVISIONAL_MATCHES

SHOWN, PODIUM = 50, 3


@dataclass(frozen=True)
class Row:
    place: int | None
    user: User
    figure: str
    """The rating, or what it has gained this week."""
    wins: int
    matches: int

    @classmethod
    def of(cls, place: int | None, rating: Rating) -> "Row":
        return cls(place, rating.user, str(rating), rating.wins, rating.matches)


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    queue = request.GET.get("queue", "")
    queue = queue if queue in Queue.values else Queue.CLASSIC
    weekly = request.GET.get("period") == "week"
    rows = (_this_week if weekly else _all_time)(queue, account_of(request))
    context = {
        "queue": queue,
        "queues": Queue.choices,
        "weekly": weekly,
        "podium": [row for row in rows[:PODIUM] if row.place],
        "rows": rows,
        "provisional": PROVISIONAL_MATCHES,
    }
    return render(request, "profiles/leaderboard.html", context)


def place_of(rating: Rating) -> int | None:
    """None while it is provisional, or its owner is banned."""
    if rating.pk is None:
        return None
    established = _listed(rating.queue).filter(matches__gte=PROVISIONAL_MATCHES)
    ahead = established.filter(Q(mu__gt=rating.mu) | Q(mu=rating.mu, pk__lt=rating.pk)).count()
    return None if rating.provisional or rating.user.is_banned else ahead + 1


def _banned() -> QuerySet[User]:
    return User.objects.filter(banned_until__gt=timezone.now())


def _listed(queue: str) -> QuerySet[Rating]:
    return Rating.objects.filter(queue=queue, matches__gt=0).exclude(user__in=_banned())


def _all_time(queue: str, reader: User | None) -> list[Row]:
    ratings = _listed(queue).select_related("user").order_by("-mu", "pk")
    established = ratings.filter(matches__gte=PROVISIONAL_MATCHES)[:SHOWN]
    rows = [Row.of(place, rating) for place, rating in enumerate(established, 1)]
    # On a young site, those who are still provisional fill the page, without a place.
    rows += [Row.of(None, rating) for rating in ratings.filter(matches__lt=PROVISIONAL_MATCHES)[: SHOWN - len(rows)]]
    if reader and all(row.user != reader for row in rows):
        own = ratings.filter(user=reader).first() or Rating(user=reader, queue=queue)
        rows.append(Row.of(place_of(own), own))
    return rows


def _this_week(queue: str, reader: User | None) -> list[Row]:
    today = timezone.localdate()
    monday = datetime.combine(today - timedelta(days=today.weekday()), time(), timezone.get_current_timezone())
    changes = RatingChange.objects.filter(at__gte=monday, rating__queue=queue).exclude(rating__user__in=_banned())
    totals = (
        changes.values_list("rating__user")
        .annotate(wins=Count("pk", filter=Q(won=True)), matches=Count("pk"), gain=Sum(F("mu_after") - F("mu_before")))
        .order_by("-wins", "-gain", "rating__user")
    )
    shown = [(at, total) for at, total in enumerate(totals, 1) if at <= SHOWN or (reader and total[0] == reader.pk)]
    users = User.objects.in_bulk([total[0] for _place, total in shown])
    return [
        Row(place, users[user_id], f"{round(gain):+d}".replace("-", "−"), wins, matches)
        for place, (user_id, wins, matches, gain) in shown
        if user_id in users
    ]
