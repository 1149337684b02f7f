"""A player's profile."""

from statistics import fmean
from typing import Any

from django.db.models import Aggregate, Count, Q, QuerySet, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.guests import known_user
from accounts.models import User
from games.coach.habits import costliest_habit
from games.coach.score import word_for
from games.daily.days import days_of
from games.display.charts import line_chart
from games.display.percentages import rounded
from games.display.times import calendar_day, local_time
from games.history.listing import page_of_matches
from games.models import Participant, Queue, Rating, SolverRating
from games.rules import team_of

from .leaderboard import place_of

CHART_MATCHES, CHART_DAYS, CHART_REVIEWS = 100, 30, 30
HAS_A_RESULT = Q(won__isnull=False) | Q(drawn=True)
PARTNERS_FROM = 100
"""Usual partners are counted over this many recent matches."""


@require_safe
def profile(request: HttpRequest, handle: str) -> HttpResponse:
    if (player := User.by_handle(handle)) is None:
        raise Http404
    viewer = known_user(request)
    ended = player.participations.filter(HAS_A_RESULT)
    ranked = ended.filter(ranked=True)
    ratings = {rating.queue: rating for rating in player.ratings.all()}
    of_ranked, of_all = _figures(ended)
    own = viewer == player
    # Somebody who has never played ranked sees the matches that they have played.
    listed, count = (ended, of_all) if own and not of_ranked["matches"] else (ranked, of_ranked)
    context = {
        "player": player,
        "own": own,
        "may_block": viewer and viewer != player,
        "blocked": viewer and viewer.blocked.filter(pk=player.pk).exists(),
        "ratings": [
            (name, rating, place_of(rating), _chart(rating))
            for queue, name in Queue.choices
            if (rating := ratings.get(queue)) and rating.matches
        ],
        "daily": _daily(player, own=own),
        "choices": _played_well(player) if own else None,
        "solver": SolverRating.objects.filter(user=player).first() if own else None,
        "together": _together(viewer, player) if viewer and not own else None,
        # Matches with friends and against the computer are nobody else's business.
        "all_play": of_all if own else None,
        "ranked_play": of_ranked if of_ranked["matches"] else None,
        "partners": usual_players(ended if own else ranked, partners=True),
        "page": page_of_matches(request, listed, count["matches"]),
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


def _together(reader: User, player: User) -> dict[str, dict[str, int]] | None:
    """The reader's wins and losses "with" and "against" this player, in matches of any kind."""
    theirs_too = Q(match__participants__won__isnull=False) | Q(match__participants__drawn=True)
    shared = reader.participations.filter(HAS_A_RESULT, theirs_too, match__participants__user=player)
    record = {side: {"won": 0, "lost": 0, "drawn": 0} for side in ("with", "against")}
    kinds = list(shared.values_list("seat", "match__participants__seat", "won").annotate(count=Count("pk")))
    for own_seat, their_seat, won, count in kinds:
        side = "with" if team_of(own_seat) == team_of(their_seat) else "against"
        record[side][{True: "won", False: "lost", None: "drawn"}[won]] += count
    return record if kinds else None


def _figures(played: QuerySet[Participant]) -> tuple[dict[str, int], dict[str, int]]:
    """For the ranked matches and for all, in one pass over what may be thousands."""
    totals: dict[str, Aggregate] = {"matches": Count("pk"), "wins": Count("pk", filter=Q(won=True))}
    totals["draws"] = Count("pk", filter=Q(drawn=True))
    totals |= {f"all_{name}": Sum(name) for name in ("calls", "calls_won", "courts_made", "courts_conceded")}
    kinds = list(played.values("ranked").annotate(**totals))
    of_ranked = {name: sum(kind[name] for kind in kinds if kind["ranked"]) for name in totals}
    return of_ranked, {name: sum(kind[name] for kind in kinds) for name in totals}


def _chart(rating: Rating) -> dict[str, object] | None:
    changes = list(rating.changes.order_by("-pk").values_list("mu_before", "mu_after", "at")[:CHART_MATCHES])[::-1]
    if not changes:
        return None
    values = [round(changes[0][0]), *(round(after) for _before, after, _at in changes)]
    low, high = min(values) // 20 * 20, max(values) // 20 * 20 + 20
    return line_chart(values, low, high, local_time(changes[0][2], "date"), local_time(changes[-1][2], "date"))


def _played_well(player: User) -> dict[str, object] | None:
    """The coach's score for each match that has one."""
    reviewed = list(player.participations.exclude(play_score=None).order_by("-began_at")[:CHART_REVIEWS])[::-1]
    if not reviewed:
        return None
    scores = [each.play_score or 0 for each in reviewed]
    since, until = (local_time(each.began_at, "date") for each in (reviewed[0], reviewed[-1]))
    average, chart = round(fmean(scores)), line_chart(scores, 0, 100, since, until)
    return {"average": average, "word": word_for(average), "chart": chart, "habit": costliest_habit(player)}


def _daily(player: User, *, own: bool) -> dict[str, object] | None:
    """Other people see only the days that are in the tables."""
    finished = player.daily_entries.filter(finished=True)
    days = days_of((finished if own else finished.filter(counts=True)).order_by("-day")[:CHART_DAYS])[::-1]
    if not days:
        return None
    figures = [day.percentage or 0 for day in days]
    since, until = (calendar_day(day.entry.day_id) for day in (days[0], days[-1]))
    chart = line_chart([int(rounded(figure)) for figure in figures], 0, 100, since, until)
    return {"average": rounded(fmean(figures), 1), "chart": chart}
