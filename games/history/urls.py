from django.urls import path

from . import replay, views

urlpatterns = [
    path("", views.history, name="history"),
    path("<slug:match_id>/", views.match_page, name="match"),
    path("<slug:match_id>/record.json", views.record, name="record"),
    path("<slug:match_id>/rounds/<int:number>/", replay.replay, name="replay"),
]
