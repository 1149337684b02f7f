"""The two Celery tasks that drive every room. Each can safely run twice, late, or never."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta

from celery import shared_task
from django.db.models import Q
from django.utils import timezone

from games.models import Heartbeat, Room

from . import outages, presence
from .editing import RoomGone, Stale, call_worker, editing
from .registry import SWEEPS, all_timers, next_timer
from .table import Table

log = logging.getLogger(__name__)

WORKER_HEARTBEAT = "worker"
LEASE = timedelta(seconds=4)
# A countdown may fire a moment early; and the sweeper lets it go first.
EARLY = timedelta(milliseconds=20)
HEAD_START = timedelta(milliseconds=300)


@shared_task(name="games.attend")
def attend(room_id: int) -> None:
    """Do the one thing that is next due in a room, if any is."""
    table = Table.find(room_id)
    if table is None:
        return
    room, timer = table.room, next_timer(table)
    if timer is None or timer.at > table.now + EARLY:
        due_at = timer.at if timer else None
        if due_at != room.due_at:
            Room.objects.filter(pk=room_id, version=room.version).update(due_at=due_at, leased_until=None)
        return
    if timer.penalty and (not outages.all_is_well(table.now) or presence.lease_is_overdue(table)):
        return
    step = timer.plan()
    with suppress(Stale, RoomGone), editing(room_id) as fresh:
        # Chat or an arrival meanwhile spoils nothing. Whatever did has set the next deadline itself.
        timers = [(each.name, each.at) for each in all_timers(fresh)]
        if fresh.position != table.position or (timer.name, timer.at) not in timers:
            raise Stale
        step(fresh)


@shared_task(name="games.sweep")
def sweep() -> None:
    """Runs every second, and is what guarantees that no table stays stuck."""
    now = timezone.now()
    Heartbeat.beat(WORKER_HEARTBEAT, now)
    last = dict(Heartbeat.objects.values_list("name", "at"))
    if now - last.get(presence.WEB_HEARTBEAT, now - timedelta(days=1)) > outages.SILENCE:
        return
    if (lost := now - last.get(outages.ALL_WELL_HEARTBEAT, now)) > outages.SILENCE:
        if not _claim("forgiving", outages.SILENCE, last, now):
            return
        outages.forgive(lost)
    Heartbeat.beat(outages.ALL_WELL_HEARTBEAT, timezone.now())

    presence.expire_leases(now)
    _hand_out_overdue_rooms(now)
    for chore, every in SWEEPS.items():
        if _claim(f"{chore.__module__}.{chore.__name__}", every, last, now):
            try:
                chore(now)
            except Exception:
                log.exception("A sweep failed; the others go on.")


def _hand_out_overdue_rooms(now: datetime) -> None:
    # The lease keeps a backlog from multiplying while workers catch up.
    overdue = Room.objects.filter(Q(leased_until=None) | Q(leased_until__lt=now), due_at__lt=now - HEAD_START)
    for room_id in list(overdue.order_by("due_at").values_list("pk", flat=True)[:500]):
        if overdue.filter(pk=room_id).update(leased_until=now + LEASE):
            call_worker(room_id)


def _claim(name: str, every: timedelta, last: dict[str, datetime], now: datetime) -> bool:
    """Whether it is time for a chore, and this worker is the one to do it."""
    if name not in last:
        return Heartbeat.objects.get_or_create(name=name, defaults={"at": now})[1]
    due = now - last[name] > every - HEAD_START
    return due and bool(Heartbeat.objects.filter(name=name, at=last[name]).update(at=now))
