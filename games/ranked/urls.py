from django.urls import path

from . import views

urlpatterns = [
    path("ranked/", views.ranked, name="ranked"),
    path("ranked/news/", views.news, name="queue_news"),
    path("ranked/call/", views.call, name="queue_call"),
    path("ranked/do/", views.act, name="queue_act"),
    path("ranked/with/<slug:party>/", views.partner, name="partner"),
]
