"""Whether the site is well."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait

from celery import current_app
from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from kombu.exceptions import OperationalError

from games.live.outages import ALL_WELL_HEARTBEAT, are_alive
from games.live.presence import WEB_HEARTBEAT
from games.live.tasks import WORKER_HEARTBEAT
from games.models import Heartbeat

ANSWER_WITHIN = 1.5
LONGEST_START = 20


class Probe:
    """A question to a server, asked on a thread of its own, since a frozen server never answers."""

    def __init__(self, ask: Callable[[], dict[str, bool]]) -> None:
        self._ask, self._thread = ask, ThreadPoolExecutor(1, "health")
        self._latest: Future[dict[str, bool]] | None = None

    def start(self) -> Future[dict[str, bool]]:
        """Those who come while an answer is awaited share it."""
        if self._latest is None or self._latest.done():
            self._latest = self._thread.submit(self._ask)
        return self._latest


def _ask_database() -> dict[str, bool]:
    try:
        running = are_alive(timezone.now(), WEB_HEARTBEAT, WORKER_HEARTBEAT, ALL_WELL_HEARTBEAT)
    except DatabaseError:
        return {}
    finally:
        connection.close()
    return {"database": True, "workers": running}


def _ask_broker() -> dict[str, bool]:
    try:
        with current_app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
    except OperationalError:
        return {}
    return {"broker": True}


_PROBES = (Probe(_ask_database), Probe(_ask_broker))


def health() -> dict[str, bool]:
    """`workers` is true while clocks are running: beat has just had a worker sweep, and it found all well."""
    found = dict.fromkeys(("database", "workers", "broker"), False)
    for answer in wait([probe.start() for probe in _PROBES], ANSWER_WITHIN).done:
        found |= answer.result()
    return found


def wait_until_well() -> None:
    """For a site that is starting. The heartbeats must be newer than those that its last run left."""
    began, deadline = timezone.now(), time.monotonic() + LONGEST_START
    swept = Heartbeat.objects.filter(name=WORKER_HEARTBEAT, at__gte=began)
    while not (swept.exists() and all(health().values())) and time.monotonic() < deadline:
        time.sleep(0.05)
    connection.close()


@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    found = health()
    return JsonResponse(found, status=200 if all(found.values()) else 503)
