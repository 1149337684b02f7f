"""The Celery tasks that drive every room. Each can safely run twice, late, or never."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from celery import shared_task
from django.db import Error, transaction
from django.db.models import Q
from django.utils import timezone

from courtpiece_site.core.database import is_outage
from courtpiece_site.core.refusals import Busy
from games.models import Heartbeat, Room

from . import lateness, outages, presence, recent_tables, sql
from .editing import editing_rows_only
from .errors import RoomGone, RoomUnreadable, Stale
from .isolation import set_aside
from .registry import SWEEPS, all_timers, next_timer
from .table import Table
from .workers import call_worker

log = logging.getLogger(__name__)

WORKER_HEARTBEAT = "worker"
"""The last sweep that got as far as handing out the overdue rooms."""
LEASE = timedelta(seconds=4)
# A countdown may fire a moment early; and the sweeper lets it go first.
EARLY = timedelta(milliseconds=20)
HEAD_START = timedelta(milliseconds=300)


@contextmanager
def left_for_later() -> Iterator[None]:
    """The next sweep makes up for work that the database could not take."""
    try:
        yield
    except (Busy, Error) as error:
        if not (isinstance(error, Busy) or is_outage(error)):
            raise
        log.warning("A task was left for later: %s", error.__cause__ or error)


@shared_task(name="games.attend")
def attend(room_id: int) -> None:
    """Do the one thing that is next due in a room, if any is."""
    with left_for_later():
        try:
            _attend(room_id)
        except RoomUnreadable as error:
            set_aside(room_id, error)


@shared_task(name="games.prepare")
def prepare(room_id: int) -> None:
    """Do the slow part of a room's next step while its wait is still running."""
    with left_for_later(), suppress(RoomUnreadable, Stale):
        table = _read(room_id)
        if table and (timer := next_timer(table)) and timer.prepare and timer.at > table.now:
            timer.prepare()


def _read(room_id: int) -> Table | None:
    """Kept too, for the edit that follows. Whatever changes during the reading raises the version past the room's."""
    if (room := sql.read_room(room_id)) is None:
        return None
    recent_tables.keep(table := recent_tables.table_of(room))
    return table


def _attend(room_id: int) -> None:
    table = _read(room_id)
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
    try:
        step = timer.plan()
    except Stale:
        return
    with suppress(Stale, RoomGone), editing_rows_only(room_id) as fresh:
        # Chat or an arrival meanwhile spoils nothing. Whatever did has set the next deadline itself.
        timers = [(each.name, each.at) for each in all_timers(fresh)]
        if fresh.position != table.position or (timer.name, timer.at) not in timers:
            raise Stale
        step(fresh)
        if timer.name == "move":
            lateness.recorder.note(timer.at, fresh.now)


@shared_task(name="games.sweep")
def sweep() -> None:
    """Runs every second, and is what guarantees that no table stays stuck."""
    with left_for_later():
        _sweep()


def _sweep() -> None:
    last = dict(Heartbeat.objects.values_list("name", "at"))
    now = timezone.now()
    if any(at > now + outages.SILENCE for at in last.values()):
        log.warning("The clock has been set back, so every deadline is being brought back with it.")
        outages.follow_clock_back(now)
        return
    if now - last.get(presence.WEB_HEARTBEAT, now - timedelta(days=1)) > outages.SILENCE:
        return
    lost = now - last.get(outages.ALL_WELL_HEARTBEAT, now)
    if lost <= outages.SILENCE or (_claim("forgiving", outages.SILENCE, last, now) and outages.forgive(lost, now)):
        Heartbeat.beat(outages.ALL_WELL_HEARTBEAT, timezone.now())

    presence.expire_leases(now)
    _hand_out_overdue_rooms(now)
    Heartbeat.beat(WORKER_HEARTBEAT, timezone.now())
    lateness.recorder.store_if_due()
    for chore, every in SWEEPS.items():
        if _claim(f"{chore.__module__}.{chore.__name__}", every, last, now):
            try:
                with left_for_later():
                    chore(now)
            except Exception:
                log.exception("A sweep failed; the others go on.")


def _hand_out_overdue_rooms(now: datetime) -> None:
    # The lease keeps a backlog from multiplying while workers catch up.
    overdue = Room.objects.filter(Q(leased_until=None) | Q(leased_until__lt=now), due_at__lt=now - HEAD_START)
    for room_id in list(overdue.order_by("due_at").values_list("pk", flat=True)[:500]):
        room = overdue.filter(pk=room_id)
        with transaction.atomic():
            free = room.select_for_update(no_key=True, skip_locked=True).exists()
            leased = free and room.update(leased_until=now + LEASE)
        if leased:
            call_worker(room_id)


def _claim(name: str, every: timedelta, last: dict[str, datetime], now: datetime) -> bool:
    """Whether it is time for a chore, and this worker is the one to do it."""
    if name not in last:
        return Heartbeat.objects.get_or_create(name=name, defaults={"at": now})[1]
    due = now - last[name] > every - HEAD_START
    return due and bool(Heartbeat.objects.filter(name=name, at=last[name]).update(at=now))
