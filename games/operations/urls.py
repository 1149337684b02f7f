from django.urls import path

from . import health, pages

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("about/", pages.about, name="about"),
    path("privacy/", pages.privacy, name="privacy"),
    path("terms/", pages.terms, name="terms"),
]
