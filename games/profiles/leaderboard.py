"""The leaderboard."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.guests import account_of
from accounts.models import User
from games.models import Queue, Rating
from games.models.rating import PROVISIONAL_MATCHES

SHOWN = 50


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    queue = request.GET.get("queue", "")
    queue = queue if queue in Queue.values else Queue.CLASSIC
    ratings = Rating.objects.filter(queue=queue, matches__gt=0).select_related("user").order_by("-mu", "pk")
    ratings = ratings.exclude(user__in=User.objects.filter(banned_until__gt=timezone.now()))
    established = ratings.filter(matches__gte=PROVISIONAL_MATCHES)
    rows: list[tuple[int | None, Rating]] = list(enumerate(established[:SHOWN], 1))
    # On a young site, those who are still provisional fill the page, without a place.
    rows += [(None, rating) for rating in ratings.filter(matches__lt=PROVISIONAL_MATCHES)[: SHOWN - len(rows)]]

    account, own = account_of(request), None
    if account and all(rating.user_id != account.pk for _place, rating in rows):
        rating = ratings.filter(user=account).first() or Rating(user=account, queue=queue)
        ahead = established.filter(Q(mu__gt=rating.mu) | Q(mu=rating.mu, pk__lt=rating.pk or 0))
        own = (None if rating.provisional else ahead.count() + 1, rating)
    context = {"queue": queue, "queues": Queue.choices, "rows": rows + ([own] if own else [])}
    return render(request, "profiles/leaderboard.html", context | {"provisional": PROVISIONAL_MATCHES})
