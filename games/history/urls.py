from django.urls import path

from . import views

urlpatterns = [
    path("<slug:match_id>/", views.match_page, name="match"),
    path("<slug:match_id>/record.json", views.record, name="record"),
]
