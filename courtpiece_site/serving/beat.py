"""Celery's scheduler, made to begin promptly, and to go on when the computer's clock is set back."""

from datetime import timedelta
from typing import Any

from celery import beat
from django.utils import timezone

FIRST_AFTER = timedelta(milliseconds=200)
"""A site is ready only once it has swept, and a sweep does nothing before the web server's first heartbeat."""


class Scheduler(beat.Scheduler):
    def setup_schedule(self) -> None:
        super().setup_schedule()
        # Celery's type stubs leave out `run_every`.
        entry: Any
        for entry in self.schedule.values():
            entry.last_run_at -= entry.schedule.run_every - FIRST_AFTER

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        for entry in self.schedule.values():
            if entry.last_run_at and entry.last_run_at > timezone.now():
                entry.last_run_at = timezone.now()
                self.populate_heap()
        return super().tick(*args, **kwargs)
