from django.urls import path

from . import views

urlpatterns = [
    path("scorepad/", views.start, name="new_scorepad"),
    path("scorepad/begun/", views.begun_offline, name="begun_scorepad"),
    path("scorepad/<slug:pad_id>/", views.scorepad, name="scorepad"),
    path("scorepad/<slug:pad_id>/names/", views.correct_names, name="scorepad_names"),
    path("scorepad/<slug:pad_id>/tap/", views.tap, name="scorepad_tap"),
]
