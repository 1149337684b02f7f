"""What search engines are told."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from courtpiece_site.core.languages import language_tag, without_language

from .pages import PAGES


def _origin(request: HttpRequest) -> str:
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"


def _versions(path: str) -> list[tuple[str, str]]:
    """The address that follows the reader's browser, and then the one for each language."""
    return [("x-default", path), *((language_tag(code), f"/{code}{path}") for code, _name in settings.LANGUAGES)]


def alternates(request: HttpRequest) -> list[tuple[str, str]]:
    """For the `hreflang` links of a page that has an address in each language."""
    return [(tag, _origin(request) + path) for tag, path in _versions(without_language(request.path))]


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    pages = [*(page.url for page in PAGES.values()), reverse("rules_feedback"), reverse("glossary")]
    paths = [reverse("home"), *(address for page in pages for _tag, address in _versions(page))]
    paths += [reverse(name) for name in ("learn", "family", "puzzles", "daily", "about", "privacy", "terms")]
    return render(request, "learn/sitemap.xml", {"origin": _origin(request), "paths": paths}, "application/xml")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/robots.txt", {"origin": _origin(request)}, "text/plain")
