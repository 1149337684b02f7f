import codecs
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from whitenoise.middleware import WhiteNoiseMiddleware

from .errors import bad_request, problem, too_large
from .refusals import Refused


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    """WhiteNoise, answering with whole bodies: Daphne cannot stream its files, and they are small."""

    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> HttpResponse:
        found = static_file.get_response(request.method, request.META)
        response = HttpResponse(status=int(found.status), headers=dict(found.headers))
        if found.file:
            with found.file as file:
                response.content = file.read()
        return response


class Refusals:
    """Turns a `Refused` raised by any view into a page that explains it."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # PostgreSQL cannot even look for text with a NUL in it.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return bad_request(request)
        # Django's own limit leaves out uploaded files, and no page here takes one.
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdigit() and int(length[:18]) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return too_large()
        # Django would decode with any codec that a request names, and some are not for text at all.
        if request.encoding and codecs.lookup(request.encoding).name not in ("utf-8", "ascii", "iso8859-1"):
            request.encoding = "utf-8"
            return bad_request(request)
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return problem(request, str(error), status=error.status) if isinstance(error, Refused) else None
