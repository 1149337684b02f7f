import codecs
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, IntegrityError, OperationalError
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _

from accounts.models import User, UserGone
from courtpiece_site.core.database import is_missing_row, lock_was_refused
from courtpiece_site.core.errors import bad_request, problem, too_large
from courtpiece_site.core.refusals import Busy, Refused


def whole_files(get_response: Callable[[HttpRequest], HttpResponseBase]) -> Callable[[HttpRequest], HttpResponseBase]:
    """Sends each static file in one piece. They are small, and under ASGI Django cannot stream and compress one."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if not isinstance(response, FileResponse):
            return response
        whole = HttpResponse(response.getvalue(), status=response.status_code, headers=dict(response.headers))
        if file := getattr(response, "file_to_stream", None):
            file.close()
        return whole

    return middleware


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
        refusal = _refusal_for(request, error)
        return problem(request, str(refusal), status=refusal.status) if refusal else None


def _refusal_for(request: HttpRequest, error: Exception) -> Refused | None:
    """Losing a race for a row is no fault of the site's, whichever view it happens in."""
    if isinstance(error, Refused):
        return error
    if isinstance(error, OperationalError):
        return Busy() if lock_was_refused(error) else None
    lost_a_row = isinstance(error, DatabaseError | ObjectDoesNotExist)
    if lost_a_row and request.user.pk and not User.objects.filter(pk=request.user.pk).exists():
        return UserGone()
    if isinstance(error, IntegrityError) and is_missing_row(error):
        return Refused(_("That is no longer there."))
    return None
