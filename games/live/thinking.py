"""The computer players in service. Master is loaded when first wanted, and nobody waits for it."""

import importlib.util
import logging
import random
import subprocess
import sys
import threading
import time
from contextlib import suppress
from datetime import timedelta
from enum import Enum

from django.conf import settings
from django.core.cache import cache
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

    def readiness(self) -> Readiness:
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


master = Master()
_searches: set[object] = set()
"""Those now running in this process."""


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
    _searches.add(search := object())
    try:
        # Searches share the time for a move, so that threads and cores stay free for the turns that are due.
        deadline = time.monotonic() + time_to_think(late) / len(_searches) ** 2
        budget = bots.Budget(expired=lambda: time.monotonic() >= deadline)
        return bots.choose(level, view, random.Random(), may_declare=may_declare, budget=budget), level
    finally:
        _searches.discard(search)


def shortest_pause() -> timedelta:
    """Master's thinking must fit in its pause, or the table could tell a forced card from a chosen one."""
    return timedelta(milliseconds=1.5 * settings.THINK_MS)


def store_choice(match: Match, action: Action) -> None:
    """Keep a choice until its pause is over, where any worker can find it."""
    with suppress(RedisUnavailable), redis_circuit.guard(RedisError):
        cache.set(_choice_key(match), action, CHOICES_KEPT)


def stored_choice(match: Match) -> Action | None:
    action: Action | None = None
    with suppress(RedisUnavailable), redis_circuit.guard(RedisError):
        action = cache.get(_choice_key(match))
    return action


def _choice_key(match: Match) -> str:
    return f"choice:{match.pk}:{match.seq}"
