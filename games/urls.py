from typing import Any

from django.urls import include, path, re_path

from .live.consumer import TableConsumer
from .notices.showing import notice_seen
from .practice.views import try_again

urlpatterns = [
    path("notices/<int:notice_id>/seen/", notice_seen, name="notice_seen"),
    path("", include("games.home.urls")),
    path("", include("games.rooms.urls")),
    path("clubs/", include("games.clubs.urls")),
    path("", include("games.daily.urls")),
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
socket_patterns: list[Any] = [re_path(r"^ws/t/(?P<code>[A-Za-z0-9]{6})/$", _table_socket)]
