"""The public tournament that comes round every week."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.live.registry import sweep
from games.models import Event, WeeklyEvent
from games.pairing.event import System
from games.rules import PRESETS

from . import news, planning, rounds, scheduling
from .changing import changing


def coming() -> Event | None:
    """The one that is being played, or else the next."""
    return Event.objects.filter(is_public=True, ended_at=None).order_by("starts_at").first()


@transaction.atomic
def set_plan(plan: WeeklyEvent | None) -> None:
    """The next one follows the new plan, and keeps its entrants. With no plan, it is called off."""
    if plan:
        plan.pk = 1
        plan.save()
    else:
        WeeklyEvent.objects.all().delete()
    for event_id in list(_not_begun().values_list("pk", flat=True)):
        with changing(event_id) as event:
            if plan and not event.began_at:
                vars(event).update(_columns(plan))
                scheduling.set_start(event, _next_start(plan, timezone.now()))
            elif not event.began_at:
                rounds.call_off(event, None, news.CalledOff(event))
    _make_the_next(timezone.now(), even_if_called_off=True)


def _not_begun() -> QuerySet[Event]:
    return Event.objects.filter(is_public=True, began_at=None, ended_at=None)


@sweep(every=timedelta(minutes=1))
def keep_one_ahead(now: datetime) -> None:
    _make_the_next(now, even_if_called_off=False)


@transaction.atomic
def _make_the_next(now: datetime, *, even_if_called_off: bool) -> None:
    if (plan := WeeklyEvent.objects.select_for_update().first()) is None or _not_begun().exists():
        return
    start = _next_start(plan, now)
    # A moderator's calling off one week's is not undone.
    while not even_if_called_off and Event.objects.filter(is_public=True, starts_at=start).exists():
        start = _next_start(plan, start)
    Event.objects.create(is_public=True, is_online=True, starts_at=start, next_at=start, **_columns(plan))


def _columns(plan: WeeklyEvent) -> dict[str, object]:
    rules = replace(PRESETS[plan.preset].rules, deals=planning.USUAL_DEALS)
    return {
        "name": plan.name,
        "system": System.SWISS,
        "length": plan.length,
        "options": rules.to_dict(),
        "shared_deals": plan.shared_deals,
        "with_computers": True,
        "round_minutes": planning.time_limit(rules),
    }


def _next_start(plan: WeeklyEvent, after: datetime) -> datetime:
    today = timezone.localdate(after, timezone.get_default_timezone())
    days = (today + timedelta(days=(plan.weekday - today.weekday()) % 7 + 7 * week) for week in (0, 1))
    starts = (datetime.combine(day, plan.time, timezone.get_default_timezone()).astimezone(UTC) for day in days)
    return next(start for start in starts if start > after)
