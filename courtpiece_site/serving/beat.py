"""Celery's scheduler, made to go on when the computer's clock is set back."""

from typing import Any

from celery import beat
from django.utils import timezone


class Scheduler(beat.Scheduler):
    def tick(self, *args: Any, **kwargs: Any) -> Any:
        for entry in self.schedule.values():
            if entry.last_run_at and entry.last_run_at > timezone.now():
                entry.last_run_at = timezone.now()
                self.populate_heap()
        return super().tick(*args, **kwargs)
