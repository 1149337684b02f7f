"""The home page: the pitch for a stranger, their own rooms and clubs for a regular, and who is here for both."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone, translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.blocks import blocks_of
from accounts.guests import known_user
from accounts.models import User
from games.clubs.presence import clubs_of
from games.daily.days import own_day
from games.display.drawing import draw
from games.display.rules_text import stored_title
from games.history.listing import latest_match
from games.models import Kind
from games.room_base.setup import Setup

from . import activity
from .own_rooms import own_rooms


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user, now = known_user(request), activity.current()
    shown, unwanted = _open_to(user, now)
    context = {
        "choices": Setup.last_of(user, Kind.SOLO).brief(),
        "open_rooms": own_rooms(user) if user else [],
        "clubs": clubs_of(user),
        "last_match": latest_match(user) if user else None,
        "daily": own_day(user, timezone.localdate()),
        "now": _drawn(now, shown),
        "personal": unwanted,
    }
    context["regular"] = any(context[name] for name in ("open_rooms", "clubs", "last_match", "daily"))
    return render(request, "home/home.html", context)


@never_cache
@require_safe
def now(request: HttpRequest) -> HttpResponse:
    """Asked again and again by every open home page. Most ask without their cookie, and then it reads nothing."""
    language, now = request.GET.get("lang", ""), activity.current()
    with translation.override(language if language in dict(settings.LANGUAGES) else translation.get_language()):
        return HttpResponse(_drawn(now, _open_to(known_user(request), now)[0]))


def _open_to(user: User | None, now: activity.Activity) -> tuple[tuple[activity.OpenTable, ...], bool]:
    """The tables to offer this user, and whether that can differ from what anybody is offered."""
    if user is None:
        return now.open_tables, False
    unwanted = blocks_of(user.pk) | {user.pk}
    shown = tuple(each for each in now.open_tables if unwanted.isdisjoint(each.seated) and user.pk not in each.removed)
    return shown, len(unwanted) > 1 or len(shown) < len(now.open_tables)


def _drawn(now: activity.Activity, shown: tuple[activity.OpenTable, ...]) -> str:
    tables = tuple((each.room.code, stored_title(each.room.rules), each.free_seats) for each in shown)
    return draw("home/now.html", playing=now.playing, waiting=now.waiting, tables=tables)
