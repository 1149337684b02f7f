"""A player's profile."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Aggregate, Count, Q, QuerySet, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.guests import known_user
from accounts.models import User
from games.history.listing import page_of_matches
from games.models import Participant, Queue, Rating

CHART_MATCHES = 100
CHART_LEFT, CHART_RIGHT, CHART_TOP, CHART_BOTTOM = 34, 294, 10, 100
PARTNERS_FROM = 100
"""Usual partners are counted over this many recent matches."""


@require_safe
def profile(request: HttpRequest, handle: str) -> HttpResponse:
    if (player := User.by_handle(handle)) is None:
        raise Http404
    viewer = known_user(request)
    ended = player.participations.exclude(won=None)
    ranked = ended.filter(ranked=True)
    ratings = {rating.queue: rating for rating in player.ratings.all()}
    of_ranked, of_all = _figures(ended)
    context = {
        "player": player,
        "own": viewer == player,
        "may_block": viewer and viewer != player,
        "blocked": viewer and viewer.blocked.filter(pk=player.pk).exists(),
        "ratings": [(name, ratings.get(id, Rating()), _chart(ratings.get(id))) for id, name in Queue.choices],
        # Matches with friends and against the computer are nobody else's business.
        "figures": [of_ranked, of_all] if viewer == player else [of_ranked],
        "partners": usual_players(ended if viewer == player else ranked, partners=True),
        "page": page_of_matches(request, ranked, of_ranked["matches"]),
    }
    return render(request, "profiles/profile.html", context)


def usual_players(played: QuerySet[Participant], *, partners: bool) -> list[dict[str, Any]]:
    """The five accounts most often partnered, or most often opposed, in the latest of these matches."""
    seats = dict(played.order_by("-began_at").values_list("match", "seat")[:PARTNERS_FROM])
    others = Participant.objects.filter(match__in=list(seats), user__is_guest=False)
    counts: dict[str, dict[str, Any]] = {}
    for match_id, seat, handle, won in others.values_list("match", "seat", "user__username", "won"):
        if (seat - seats[match_id]) % 4 in ((2,) if partners else (1, 3)):
            entry = counts.setdefault(handle, {"handle": handle, "matches": 0, "wins": 0})
            entry["matches"] += 1
            entry["wins"] += bool(won)
    return sorted(counts.values(), key=lambda entry: -entry["matches"])[:5]


def _figures(played: QuerySet[Participant]) -> tuple[dict[str, int], dict[str, int]]:
    """For the ranked matches and for all, in one pass over what may be thousands."""
    totals: dict[str, Aggregate] = {"matches": Count("pk"), "wins": Count("pk", filter=Q(won=True))}
    totals |= {f"all_{name}": Sum(name) for name in ("calls", "calls_won", "courts_made", "courts_conceded")}
    kinds = list(played.values("ranked").annotate(**totals))
    of_ranked = {name: sum(kind[name] for kind in kinds if kind["ranked"]) for name in totals}
    return of_ranked, {name: sum(kind[name] for kind in kinds) for name in totals}


def _chart(rating: Rating | None) -> dict[str, object] | None:
    changes: Sequence[tuple[float, float]] = (
        list(rating.changes.order_by("-pk").values_list("mu_before", "mu_after")[:CHART_MATCHES])[::-1]
        if rating
        else []
    )
    if not changes:
        return None
    values = [round(changes[0][0]), *(round(after) for _before, after in changes)]
    low, high = min(values) // 20 * 20, max(values) // 20 * 20 + 20
    points = [
        (
            round(CHART_LEFT + (CHART_RIGHT - CHART_LEFT) * place / len(changes)),
            round(CHART_BOTTOM - (CHART_BOTTOM - CHART_TOP) * (value - low) / (high - low)),
        )
        for place, value in enumerate(values)
    ]
    line = " ".join(f"{x},{y}" for x, y in points)
    return {"line": line, "last": points[-1], "low": low, "high": high, "first": values[0], "now": values[-1]}
