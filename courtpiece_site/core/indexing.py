"""Keeping an address out of search engines. robots.txt would also stop chat apps from showing a preview of it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse


def noindex(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a file or a piece of a page, which has no <head> to say so in."""

    @wraps(view)
    def marked(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        response = view(request, **kwargs)
        response["X-Robots-Tag"] = "noindex"
        return response

    return marked
