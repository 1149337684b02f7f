"""What search engines are told."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from .pages import PAGES


def _origin(request: HttpRequest) -> str:
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    paths = [reverse("home"), *(page.url for page in PAGES.values()), reverse("rules_feedback"), reverse("glossary")]
    paths += [reverse(name) for name in ("learn", "family", "puzzles", "daily", "about", "privacy", "terms")]
    return render(request, "learn/sitemap.xml", {"origin": _origin(request), "paths": paths}, "application/xml")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/robots.txt", {"origin": _origin(request)}, "text/plain")
