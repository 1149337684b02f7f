"""The computer players in service. Master is loaded when first wanted, and nobody waits for it."""

import importlib.util
import logging
import random
import subprocess
import sys
import threading
import time
from datetime import timedelta
from enum import Enum

from django.conf import settings

from games import bots
from games.rules import Action, SeatView

log = logging.getLogger(__name__)

MASTER, UNDERSTUDY = "master", "smart"
LEAST_SHARE = 0.1
HURRIED_AT = timedelta(seconds=1)
"""A worker this far behind gives Master only the least share of its time."""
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


def time_to_think(late: timedelta) -> float:
    """In seconds, for a turn that is already this `late`."""
    share = min(1.0, max(LEAST_SHARE, 1 - late / HURRIED_AT))
    return float(settings.THINK_MS / 1000 * share)


def think(
    level: str, view: SeatView, *, late: timedelta = timedelta(0), may_declare: bool = True
) -> tuple[Action, str]:
    """An action, and the level that really chose it. Call it from a worker, and outside any lock."""
    if level != MASTER or master.readiness() is not Readiness.READY:
        level = UNDERSTUDY if level == MASTER else level
        return bots.choose(level, view, random.Random(), may_declare=may_declare), level
    deadline = time.monotonic() + time_to_think(late)
    budget = bots.Budget(expired=lambda: time.monotonic() >= deadline)
    action = bots.choose(level, view, random.Random(), may_declare=may_declare, budget=budget)
    # A quick answer would tell the table that the card was forced.
    time.sleep(max(0, deadline - time.monotonic()))
    return action, level
