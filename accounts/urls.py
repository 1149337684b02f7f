from django.urls import path

from . import moving, views

urlpatterns = [
    path("preferences/", views.preferences, name="preferences"),
    path("move/", moving.offer, name="move_offer"),
    path("move/<str:token>/", moving.accept, name="move_accept"),
]
