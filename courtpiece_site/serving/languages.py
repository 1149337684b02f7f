"""Choosing the language of a request."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.locale import LocaleMiddleware
from django.shortcuts import render
from django.utils import translation
from django.views import i18n
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from courtpiece_site.core.indexing import noindex
from courtpiece_site.core.languages import ROMAN_URDU, language_in, without_language


class Languages(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        if language_in(request.path_info):
            request.urlconf = "courtpiece_site.urls_by_language"  # type: ignore[attr-defined]
        super().process_request(request)
        # Django's own templates for the admin would lay Roman Urdu out from the right.
        if request.LANGUAGE_CODE == ROMAN_URDU and request.path_info.startswith("/admin/"):
            translation.activate(settings.LANGUAGE_CODE)


def for_pages(request: HttpRequest) -> dict[str, Callable[[], bool]]:
    def is_only_here() -> bool:
        """Whether this page's address gives it a language that the next page will not have."""
        return translation.get_language_from_request(request).lower() != request.LANGUAGE_CODE

    return {"language_is_only_here": is_only_here}


@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    """Django's, except that it does not go back to an address which would overrule the choice."""
    form = request.POST.copy()
    form["next"], form["language"] = without_language(form.get("next", "")), form.get("language", "").lower()
    request.POST = form  # type: ignore[assignment]
    return i18n.set_language(request)


@noindex
@never_cache
@require_safe
def offer(request: HttpRequest) -> HttpResponse:
    """For a page to show once, in a browser that seems to be in Pakistan."""
    with translation.override(ROMAN_URDU):
        return render(request, "language_offer.html")
