"""Error pages. Each says what happened and what to do."""

import re
import sys

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import is_valid_path
from django.utils.translation import gettext as _
from redis import RedisError

from .database import is_outage


def problem(request: HttpRequest, message: str, *, status: int, title: str = "") -> HttpResponse:
    context = {"title": title or _("That did not work"), "message": message}
    return render(request, "problem.html", context, status=status)


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    message = _("The server could not use that request. Check the address, then try again.")
    return _bare(_("That did not work"), message, 400)


def too_large() -> HttpResponse:
    return _bare(_("That did not work"), _("That is more than this site takes at once. Go back and shorten it."), 413)


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    message = _("This page is not open to you. If you have an account, check that you are signed in.")
    return problem(request, message, status=403, title=_("Not your table"))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("That page was too old, or cookies are off. Allow cookies, go back, reload and try again.")
    return problem(request, message, status=403)


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    # A chat app takes the bracket, full stop or direction mark that follows a link along with it.
    link = re.fullmatch(r"((?:/[\w:.-]+)+/)[^A-Za-z0-9/][^/]*/?", request.path, re.ASCII)
    if link and request.method == "GET" and is_valid_path(link[1]):
        return redirect(link[1])
    message = _("There is no page at this address. Check the link, or start from the home page.")
    return problem(request, message, status=404, title=_("Nothing here"))


def server_error(request: HttpRequest) -> HttpResponse:
    if is_outage(error := sys.exception()) or isinstance(error, RedisError):
        return _bare(_("That did not work"), _("The site is not answering just now. Try again in a moment."), 503)
    message = _("Something went wrong on our side. Your matches are saved; try again in a moment.")
    return _bare(_("A misdeal"), message, 500)


def _bare(title: str, message: str, status: int) -> HttpResponse:
    """Rendered without the request, whose host, session or database may be what failed."""
    return HttpResponse(render_to_string("problem.html", {"title": title, "message": message}), status=status)
