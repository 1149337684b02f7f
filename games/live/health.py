"""Whether the site is well, and whether it has room for another table."""

from celery import current_app
from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from kombu.exceptions import OperationalError

from courtpiece_site.refusals import Refused
from courtpiece_site.sockets import in_thread
from games.models import Connection

from .outages import is_alive
from .tasks import WORKER_HEARTBEAT


class Full(Refused):
    status = 503


def require_capacity() -> None:
    """Turn a new room away, so that the matches already running stay quick."""
    if in_thread.is_behind or Connection.objects.values("member__room").distinct().count() >= settings.MAX_TABLES:
        raise Full(_("Every table is taken just now. Try again in a few minutes."))


@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    """The workers count as alive if beat has had a worker sweep in the last few seconds."""
    try:
        alive = {"database": True, "workers": is_alive(WORKER_HEARTBEAT, timezone.now())}
    except DatabaseError:
        alive = {"database": False, "workers": False}
    try:
        with current_app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
        alive["broker"] = True
    except OperationalError:
        alive["broker"] = False
    return JsonResponse(alive, status=200 if all(alive.values()) else 503)
