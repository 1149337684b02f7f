from django.urls import path, re_path

from . import room_views, views

urlpatterns = [
    path("play/", views.play, name="play"),
    path("online/", views.online, name="online"),
    path("invite/", views.invite, name="invite"),
    path("t/", room_views.find, name="find_room"),
    path("t/<str:code>/", room_views.table_page, name="table"),
    path("t/<str:code>/join/", room_views.join, name="join"),
    path("t/<str:code>/asking/", room_views.asking, name="asking"),
    path("t/<str:code>/leave/", room_views.leave, name="leave"),
    path("t/<str:code>/rules/", room_views.rules, name="room_rules"),
    path("t/<str:code>/scores/", room_views.scores, name="scores"),
    re_path(r"^t/(?P<code>[^/]+)/.", room_views.find),
]
