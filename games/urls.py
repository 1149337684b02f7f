from typing import Any

from django.urls import include, path, re_path

from .live.consumer import TableConsumer

urlpatterns = [
    path("", include("games.rooms.urls")),
    path("matches/", include("games.history.urls")),
    path("", include("games.learn.urls")),
]

socket_patterns: list[Any] = [re_path(r"^ws/t/(?P<code>[A-Za-z0-9]{6})/$", TableConsumer.as_asgi())]
