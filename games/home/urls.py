from django.urls import path

from . import views
from .friends_page import friends

urlpatterns = [
    path("", views.home, name="home"),
    path("friends/", friends, name="friends"),
    path("clubs/", friends, name="clubs"),
    path("today/", views.today, name="today"),
    path("me/", views.me, name="me"),
    path("now/", views.now, name="now"),
]
