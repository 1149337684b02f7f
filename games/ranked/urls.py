from django.urls import path

from . import standings, views

urlpatterns = [
    path("ranked/", views.ranked, name="ranked"),
    path("ranked/news/", views.news, name="queue_news"),
    path("ranked/do/", views.act, name="queue_act"),
    path("ranked/with/<slug:party>/", views.partner, name="partner"),
    path("leaderboard/", standings.leaderboard, name="leaderboard"),
    path("players/<str:handle>/", standings.profile, name="profile"),
]
