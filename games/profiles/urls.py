from django.urls import path

from . import leaderboard, views

urlpatterns = [
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("players/<str:handle>/", views.profile, name="profile"),
]
