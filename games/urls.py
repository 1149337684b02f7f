from typing import Any

from django.urls import include, path, re_path

from .live.consumer import TableConsumer
from .notices.consumer import PageConsumer
from .practice.views import try_again

urlpatterns = [
    path("", include("games.notices.urls")),
    path("", include("games.offline.urls")),
    path("friends/", include("games.friends.urls")),
    path("", include("games.home.urls")),
    path("", include("games.rooms.urls")),
    path("clubs/", include("games.clubs.urls")),
    path("", include("games.daily.urls")),
    path("events/", include("games.events.urls")),
    path("", include("games.scorepad.urls")),
    path("", include("games.ranked.urls")),
    path("", include("games.profiles.urls")),
    path("", include("games.coach.urls")),
    path("", include("games.moderation.urls")),
    path("matches/", include("games.history.urls")),
    path("matches/<slug:match_id>/rounds/<int:number>/practice/", try_again, name="try_again"),
    path("puzzles/", include("games.puzzles.urls")),
    path("", include("games.learn.urls")),
    path("", include("games.operations.urls")),
]

_table_socket: Any = TableConsumer.as_asgi()
_page_socket: Any = PageConsumer.as_asgi()
socket_patterns: list[Any] = [
    re_path(r"^ws/t/(?P<code>[A-Za-z0-9]{6})/$", _table_socket),
    path("ws/page/", _page_socket),
]
