"""The daily deals' searches wait their turn here, so that however many are playing, no other table is held up.

Such a search cannot be cut short, since everybody must get the same reply. So a worker runs one at a time, on a thread
that does nothing else, and rests between them once they have used their share of the machine.
"""

import logging
import os
import threading
import time
from collections.abc import Callable, Hashable
from contextlib import closing
from dataclasses import dataclass, field

from django.db import connection

from games.live.tasks import left_for_later
from games.live.thinking import SearchTime, shortest_pause
from games.live.workers import call_worker

log = logging.getLogger(__name__)

SHARE_OF_CORES = 0.15


@dataclass
class _Search:
    run: Callable[[], object]
    asked_at: float = field(default_factory=time.monotonic)
    overdue_rooms: set[int] = field(default_factory=set)


class SearchQueue:
    """First come, first served. A search that is lost with its process is asked for again by the sweep."""

    def __init__(self, search_time: SearchTime) -> None:
        self._search_time, self._lock = search_time, threading.Lock()
        self._waiting: dict[Hashable, _Search] = {}
        """The oldest first. The one that is running stays here until it is done."""

    @property
    def is_behind(self) -> bool:
        """Whether a search that was asked for now might outlast the computer's pause."""
        with self._lock:
            oldest = next(iter(self._waiting.values()), None)
        return oldest is not None and time.monotonic() - oldest.asked_at > shortest_pause().total_seconds()

    def add(self, position: Hashable, run: Callable[[], object], overdue_room: int | None) -> None:
        """A position is searched once, however many ask. A worker is then called to each room that was overdue."""
        with self._lock:
            if not self._waiting:
                threading.Thread(target=self._run_all, name="daily-searches", daemon=True).start()
            search = self._waiting.setdefault(position, _Search(run))
            if overdue_room:
                search.overdue_rooms.add(overdue_room)

    def _run_all(self) -> None:
        more = True
        while more:
            time.sleep(self._search_time.owed_for())
            with self._lock:
                position, search = next(iter(self._waiting.items()))
            worked = self._run(search)
            with self._lock:
                del self._waiting[position]
                more = bool(self._waiting)
            for room_id in search.overdue_rooms if worked else ():
                call_worker(room_id)

    def _run(self, search: _Search) -> bool:
        began = time.thread_time()
        try:
            with left_for_later(), closing(connection):
                search.run()
                return True
        except Exception:
            log.exception("A daily deal's search failed; the others go on.")
        finally:
            self._search_time.give_back(began - time.thread_time())
        return False


searches = SearchQueue(SearchTime(SHARE_OF_CORES * (os.cpu_count() or 1)))
