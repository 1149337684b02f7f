"""The computer players in service. Master is loaded in the background, and nobody waits for it."""

import importlib.util
import logging
import os
import random
import subprocess
import sys
import threading
import time
from contextlib import suppress
from datetime import timedelta
from enum import Enum

from celery.signals import worker_init
from django.conf import settings
from django.core.cache import caches
from redis import RedisError

from courtpiece_site.core.circuit import RedisUnavailable, redis_circuit
from games import bots
from games.models import Match
from games.rules import Action, SeatView

log = logging.getLogger(__name__)

MASTER, FALLBACK = "master", "smart"
LEAST_SHARE = 0.1
HURRIED_AT = timedelta(seconds=1)
"""A worker this far behind gives Master only the least share of its time."""
SHARE_OF_CORES = 0.1
"""The most that a worker's searches use in the long run. With many tables each is shorter, so that no turn is late."""
MOST_SAVED = 1.0
CHOICES_KEPT = 60
"""Seconds."""
_COMPILE = "import os; from games.bots import load_master; hasattr(os, 'nice') and os.nice(10); load_master()"


class Readiness(Enum):
    WARMING = "warming"
    READY = "ready"
    UNAVAILABLE = "unavailable"


class Master:
    """Whether this process can use Master yet."""

    def __init__(self) -> None:
        self._state: Readiness | None = None
        self._lock = threading.Lock()

    @property
    def is_ready(self) -> bool:
        return self._state is Readiness.READY

    @property
    def is_unavailable(self) -> bool:
        return self._state is Readiness.UNAVAILABLE

    def readiness(self) -> Readiness:
        """Asking starts the loading."""
        with self._lock:
            if self._state is None:
                self._state = Readiness.WARMING
                threading.Thread(target=self._warm_up, name="master", daemon=True).start()
            return self._state

    def _warm_up(self) -> None:
        try:
            if importlib.util.find_spec("numba") is None:
                raise ImportError("numba is not installed")
            log.info("Master's kernel is being compiled or loaded. Smart plays for it meanwhile.")
            # Compiling holds the GIL, so another process does it, and this one reads numba's cache.
            subprocess.run([sys.executable, "-c", _COMPILE], check=True, capture_output=True)
            bots.load_master()
        except (ImportError, OSError, subprocess.CalledProcessError) as error:
            log.warning("Master cannot run here, so Smart plays for it: %s", error)
            self._state = Readiness.UNAVAILABLE
        else:
            log.info("Master is ready.")
            self._state = Readiness.READY


class SearchTime:
    """The seconds that this process may still spend searching. They build up at a steady rate, to a limit."""

    def __init__(self, each_second: float) -> None:
        self._each_second = each_second
        self._left, self._at = MOST_SAVED, time.monotonic()
        self._lock = threading.Lock()

    def take(self, wanted: float) -> float:
        with self._lock:
            now = time.monotonic()
            self._left = min(MOST_SAVED, self._left + (now - self._at) * self._each_second)
            taken = max(0.0, min(wanted, self._left / 2))
            self._left, self._at = self._left - taken, now
            return taken

    def owed_for(self) -> float:
        """The seconds until searches that ran over have been made up for."""
        self.take(0)
        return max(0.0, -self._left / self._each_second)

    def give_back(self, unused: float) -> None:
        """Negative for a search that ran over."""
        with self._lock:
            self._left = max(-MOST_SAVED, self._left + unused)


master = Master()
search_time = SearchTime(SHARE_OF_CORES * (os.cpu_count() or 1))


@worker_init.connect
def load_at_start(**kwargs: object) -> None:
    if settings.MASTER_AT_START:
        master.readiness()


def time_to_think(late: timedelta) -> float:
    """In seconds, for a turn that is already this `late`."""
    share = min(1.0, max(LEAST_SHARE, 1 - late / HURRIED_AT))
    return float(settings.THINK_MS / 1000 * share)


def think(
    level: str, view: SeatView, *, late: timedelta = timedelta(0), may_declare: bool = True
) -> tuple[Action, str]:
    """An action, and the level that really chose it. Call it from a worker, and outside any lock."""
    if level != MASTER or master.readiness() is not Readiness.READY:
        level = FALLBACK if level == MASTER else level
        return bots.choose(level, view, random.Random(), may_declare=may_declare), level
    deadline = time.monotonic() + search_time.take(time_to_think(late))
    budget = bots.Budget(expired=lambda: time.monotonic() >= deadline)
    action = bots.choose(level, view, random.Random(), may_declare=may_declare, budget=budget)
    search_time.give_back(deadline - time.monotonic())
    return action, level


def shortest_pause() -> timedelta:
    """Master's thinking must fit in its pause, or the table could tell a forced card from a chosen one."""
    return timedelta(milliseconds=1.5 * settings.THINK_MS)


def store_choice(match: Match, action: Action) -> None:
    """Keep a choice until its pause is over, where any worker can find it."""
    with suppress(RedisUnavailable), redis_circuit.guard(RedisError):
        caches["choices"].set(_choice_key(match), action, CHOICES_KEPT)


def stored_choice(match: Match) -> Action | None:
    action: Action | None = None
    with suppress(RedisUnavailable), redis_circuit.guard(RedisError):
        action = caches["choices"].get(_choice_key(match))
    return action


def _choice_key(match: Match) -> str:
    return f"choice:{match.pk}:{match.seq}"
