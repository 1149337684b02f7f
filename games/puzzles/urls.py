from django.urls import path

from . import views

urlpatterns = [
    path("", views.next_puzzle, name="puzzles"),
    path("today/", views.todays_puzzle, name="todays_puzzle"),
    path("tried/", views.tried_puzzles, name="tried_puzzles"),
    path("<slug:puzzle_id>/", views.puzzle_page, name="puzzle"),
]
