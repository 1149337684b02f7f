"""How late this worker makes the computer's moves. It is added up in memory, and stored once a minute."""

import threading
import time
from datetime import datetime

from django.utils import timezone

from games.models import Lateness

STORE_EVERY = 60


class Recorder:
    def __init__(self) -> None:
        self._seconds: list[float] = []
        self._next_store, self._started_at = 0.0, timezone.now()
        self._lock = threading.Lock()

    def note(self, due: datetime, now: datetime) -> None:
        # A turn that waited for the site to start says nothing of its speed.
        if due >= self._started_at:
            with self._lock:
                self._seconds.append(max(0.0, (now - due).total_seconds()))

    def store_if_due(self) -> None:
        with self._lock:
            if not self._seconds or time.monotonic() < self._next_store:
                return
            seconds, self._seconds, self._next_store = self._seconds, [], time.monotonic() + STORE_EVERY
        Lateness.objects.create(turns=len(seconds), total_seconds=sum(seconds), worst_seconds=max(seconds))


recorder = Recorder()
