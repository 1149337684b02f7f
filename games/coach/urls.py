from django.urls import path

from . import views

urlpatterns = [path("matches/<slug:match_id>/review/", views.review, name="review")]
