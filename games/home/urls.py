from django.urls import path

from games.clubs.views import clubs

from . import views

urlpatterns = [
    path("", views.home, name="home"),
    path("friends/", clubs, name="friends"),
    path("today/", views.today, name="today"),
    path("me/", views.me, name="me"),
    path("now/", views.now, name="now"),
]
