"""The front pages of Play, Today and Me."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone, translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import known_user
from accounts.models import User
from accounts.shared_phone import guests_set_aside
from games.clubs.night_news import NightNews
from games.clubs.nights import NightNow
from games.clubs.presence import clubs_of
from games.daily.days import own_day, streak
from games.display.drawing import draw
from games.events.listing import for_home
from games.history.listing import latest_match
from games.learn.progress import finished_by, next_lesson
from games.models import Kind
from games.puzzles import shipped
from games.room_base.setup import Setup

from . import activity
from .own_rooms import own_rooms


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """A stranger gets the pitch, and a regular the one thing that is most worth doing now."""
    user = known_user(request)
    context = {"choices": Setup.last_of(user, Kind.SOLO).brief(), "now": _counts(), "events": for_home(user)}
    return render(request, "home/home.html", context | (_for_regular(user) if user else {}))


def _for_regular(user: User) -> dict[str, object]:
    rooms, clubs, day = own_rooms(user), clubs_of(user), own_day(user, timezone.localdate())
    in_order = (
        *(("room", each) for each in rooms if each.running and each.has_people),
        *(("night", each.tonight) for each in clubs if each.is_tonight and each.tonight and each.tonight.is_on),
        *(("club", each) for each in clubs if each.present or each.can_play),
        *(("night", each.tonight) for each in clubs if each.is_tonight),
        *(("room", each) for each in rooms if each.running or each.has_people),
        *([("day", day)] if day and day.may_go_on else []),
    )
    kind, first = in_order[0] if in_order else ("", None)
    return {
        "regular": bool(rooms or clubs or day or user.participations.exists()),
        f"next_{kind}": first,
        "topic_on_the_page": NightNews(first.night).topic() if isinstance(first, NightNow) else None,
        "other_rooms": [each for each in rooms if each is not first and (each.running or each.has_people)],
        "empty_rooms": [each for each in rooms if not (each.running or each.has_people)],
    }


@never_cache
@require_safe
def now(request: HttpRequest) -> HttpResponse:
    """Asked again and again by every open home page. They ask without their cookie, so it reads nothing."""
    language = request.GET.get("lang", "")
    with translation.override(language if language in dict(settings.LANGUAGES) else translation.get_language()):
        return HttpResponse(_counts())


def _counts() -> str:
    now = activity.current()
    return draw("home/now.html", playing=now.playing, waiting=now.waiting)


@never_cache
@require_safe
def today(request: HttpRequest) -> HttpResponse:
    user, when = known_user(request), timezone.localdate()
    finished, puzzle = finished_by(user), shipped.of_the_day(when)
    context = {
        "own": own_day(user, when),
        "streak": streak(user, when) if user else 0,
        "puzzle": puzzle,
        "attempt": user.puzzle_attempts.filter(puzzle=puzzle.id).exclude(solved=None).first() if user else None,
        "has_tried_puzzles": shipped.solver_rating(user).tried,
        "lesson": next_lesson(finished),
        "has_begun_lessons": bool(finished),
    }
    return render(request, "home/today.html", context)


@never_cache
@require_safe
def me(request: HttpRequest) -> HttpResponse:
    user = known_user(request)
    context = {"last_match": latest_match(user), "ratings": user.ratings.order_by("queue")} if user else {}
    return render(request, "home/me.html", context | {"set_aside": guests_set_aside(request)})
