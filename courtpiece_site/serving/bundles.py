"""Static files that a page always loads together, sent as one: on a slow line each request costs a round trip."""

import mimetypes
import re
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import patch_cache_control

from courtpiece_site.config.paths import ASSETS

_TABLE_SCRIPTS = ("page", "socket", "memory", "fairness", "attention", "chat", "dealing", "forced", "hand", "table")
BUNDLES = {
    "css/every-page.css": [f"css/{name}.css" for name in ("site", "cards", "people", "pages")],
    "css/whole-table.css": [f"css/{name}.css" for name in ("table", "cloth", "hand", "scoreboard", "chat", "lobby")],
    "js/every-page.js": [f"js/{name}.js" for name in ("forms", "times", "site")],
    "js/whole-table.js": [f"js/{name}.js" for name in _TABLE_SCRIPTS],
    "vendor/live.js": [
        "vendor/htmx/htmx.min.js",
        "vendor/htmx-ext-ws/ws.min.js",
        "vendor/idiomorph/idiomorph-ext.min.js",
    ],
}
"""A bundle is named in its files' folder, so that the addresses inside them still hold.

Modules become one module, without their imports. So each comes after those that it imports, and no two may give one
name to different things at their top level.
"""
_IMPORT = re.compile(rb"^import .*;$", re.MULTILINE)


def bundles(get_response: Callable[[HttpRequest], HttpResponseBase]) -> Callable[[HttpRequest], HttpResponseBase]:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        name = request.path.removeprefix(settings.STATIC_URL)
        if name not in BUNDLES or request.method not in ("GET", "HEAD"):
            return get_response(request)
        content = _IMPORT.sub(b"", b"\n".join((ASSETS / "static" / file).read_bytes() for file in BUNDLES[name]))
        response = HttpResponse(content, content_type=f"{mimetypes.guess_type(name)[0]}; charset=utf-8")
        patch_cache_control(response, public=True, max_age=settings.WHITENOISE_MAX_AGE)
        return response

    return middleware
